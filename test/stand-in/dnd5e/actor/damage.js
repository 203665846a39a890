import { DAMAGE_TYPES, HEALING_TYPES } from "../config.js";
import { clamp, isNumeric, simplifyBonus, sum } from "../util.js";

const covers = (option, type) => option === true || Boolean(option?.has?.(type));
const ignores = ({ ignore }, category, type) => ignore === true || covers(ignore?.[category], type);
const scopesOf = (type) => (HEALING_TYPES.includes(type) ? [type] : ["ALL", type]);

export function withDamage(Base, globals) {
  const { Hooks, CONFIG, foundry } = globals;
  const bypassed = ({ bypasses }, { type, properties = [] }) =>
    CONFIG.DND5E.damageTypes[type]?.isPhysical && [...properties].some((property) => bypasses.has(property));
  const mark = (damage, scope, category) => ((damage.active[scope === "ALL" ? "all" : "type"] ??= {})[category] = true);

  /** actor.mjs##changeHasEffect: `downgrade` turns an immunity into a resistance and removes a resistance. */
  function applies(traits, category, damage, options) {
    const trait = traits[`d${category[0]}`];
    const scope = scopesOf(damage.type).find((type) => {
      const downgraded = category !== "vulnerability" && covers(options.downgrade, type);
      if (downgraded) return category === "resistance" && traits.di.value.has(type);
      return trait.value.has(type) && !bypassed(trait, damage) && !ignores(options, category, type);
    });
    return scope !== undefined && mark(damage, scope, category);
  }

  /** A flat modification is spent once over all the parts, and cannot change a part's sign. */
  function modify(damage, remaining, options) {
    for (const scope of scopesOf(damage.type).reverse()) {
      if (!remaining[scope] || ignores(options, "modification", scope)) continue;
      const changed = damage.value + remaining[scope];
      const value = Math.sign(changed) === Math.sign(damage.value) ? changed : 0;
      remaining[scope] += damage.value - value;
      damage.value = value;
      mark(damage, scope, "modification");
    }
  }

  return class extends Base {
    /** actor.mjs#calculateDamage */
    calculateDamage(given, options = {}) {
      const damages = Object.assign(foundry.utils.deepClone(given), { amount: 0, temp: 0, tempMax: 0 });
      if (Hooks.call("dnd5e.preCalculateDamage", this, damages, options) === false) return false;

      const { traits, attributes } = this.system;
      const message = options.originatingMessage;
      const heals = (message ? (message.flags.dnd5e?.roll?.type ?? message.type) : options.only) === "healing";
      const excluded = { damage: HEALING_TYPES, healing: DAMAGE_TYPES }[options.only] ?? [];
      const remaining = {};
      for (const [type, amount] of Object.entries(traits.dm.amount)) {
        remaining[type] = simplifyBonus(globals, amount, this.getRollData());
      }

      for (const damage of damages) {
        const { type } = damage;
        damage.active ??= {};
        const skipped =
          type === "maximum" ? options.only && (options.only === "healing") !== heals : excluded.includes(type);
        if (skipped || applies(traits, "immunity", damage, options)) {
          damage.value = damage.active.multiplier = 0;
          continue;
        }
        if (!bypassed(traits.dm, damage)) modify(damage, remaining, options);
        const resisted = applies(traits, "resistance", damage, options);
        const inverted = options.invertHealing !== false && (type === "healing" || (type === "maximum" && heals));
        const factor = (applies(traits, "vulnerability", damage, options) ? 2 : 1) * (inverted ? -1 : 1);
        const scaled = damage.value * (options.multiplier ?? 1);
        damage.value = (resisted ? Math.trunc(scaled / 2) : scaled) * factor;
        damage.active.multiplier =
          (damage.active.multiplier ?? 1) * (options.multiplier ?? 1) * (resisted ? 0.5 : 1) * factor;
        damages[{ temphp: "temp", maximum: "tempMax" }[type] ?? "amount"] += damage.value;
      }

      damages.amount = Math.trunc(sum([damages.amount, Math.min(damages.tempMax, 0)]));
      if (damages.amount > 0 && damages.amount < attributes.hp.dt && !ignores(options, "threshold")) {
        damages.amount = 0;
        for (const damage of damages) {
          Object.assign(damage, { value: 0, active: { ...damage.active, multiplier: 0, threshold: true } });
        }
      }
      return Hooks.call("dnd5e.calculateDamage", this, damages, options) !== false && damages;
    }

    /** actor.mjs#applyDamage: writes absolute values, worked out from this client's copy of the actor. */
    async applyDamage(given, options = {}) {
      const { hp } = this.system.attributes;
      if (isNumeric(given)) options.ignore ??= true;
      const damages = this.calculateDamage(isNumeric(given) ? [{ value: given }] : given, options);
      if (!damages) return this;

      const { amount, temp, tempMax } = damages;
      const absorbed = clamp(amount, 0, hp.temp ?? 0);
      const updates = {
        "system.attributes.hp.temp": Math.max(hp.temp - absorbed, temp),
        "system.attributes.hp.tempmax": this._source.system.attributes.hp.tempmax - tempMax,
        "system.attributes.hp.value": hp.value - clamp(amount - absorbed, tempMax - hp.damage, hp.value - tempMax),
      };
      if (Hooks.call("dnd5e.preApplyDamage", this, amount, updates, options) === false) return this;
      const bar = { attribute: "attributes.hp", value: amount, isDelta: false, isBar: true };
      if (Hooks.call("modifyTokenAttribute", bar, updates) === false) return this;
      await this.update(updates);
      Hooks.callAll("dnd5e.applyDamage", this, amount, options);
      return this;
    }

    async applyTempHP(amount = 0) {
      return amount > this.system.attributes.hp.temp ? this.update({ "system.attributes.hp.temp": amount }) : this;
    }
  };
}
