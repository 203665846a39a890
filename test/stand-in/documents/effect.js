import { CHANGE_TYPES, SECONDS_PER_UNIT } from "../effect-schema.js";
import { deepClone } from "../utils.js";
import { applyChange } from "./effect-changes.js";

export function defineEffect(client, Document) {
  const { CONFIG, Hooks, game } = client.globals;
  const live = (object, getters) => {
    for (const [key, get] of Object.entries(getters)) Object.defineProperty(object, key, { get, configurable: true });
  };

  class BaseEffect extends Document {
    static documentName = "ActiveEffect";

    static async fromStatusEffect(statusId, options = {}) {
      const status = CONFIG.statusEffects.find(({ id }) => id === statusId);
      if (!status) throw new Error(`Invalid status ID "${statusId}" provided to ActiveEffect.fromStatusEffect`);
      const fields = ["_id", "type", "system", "img", "description", "changes", "duration", "flags", "showIcon"];
      const data = Object.fromEntries(Object.entries(deepClone(status)).filter(([key]) => fields.includes(key)));
      data.name = game.i18n.localize(status.name);
      data.statuses = [...new Set([statusId, ...(status.statuses ?? [])])];
      if (client.generation >= 14) data.showIcon ??= 2;
      return this.implementation._fromStatusEffect(statusId, data, options);
    }
    static async _fromStatusEffect(_statusId, data, options) {
      return new this(data, options);
    }

    _initialize() {
      super._initialize();
      this.statuses = new Set(this.statuses);
    }
    get target() {
      return this.transfer && this.parent?.documentName === "Item" ? this.parent.parent : this.parent;
    }
    get modifiesActor() {
      return this.active && this.target?.documentName === "Actor";
    }
    get isSuppressed() {
      return false;
    }
    get active() {
      return !this.disabled && !this.isSuppressed;
    }
    updateDuration() {
      return this.duration;
    }
    async _preCreate(data, options, user) {
      if (this.parent?.documentName === "Actor") this.updateSource({ transfer: false, ...this._startingNow(data) });
      return super._preCreate(data, options, user);
    }
  }

  /** Foundry 13 counts down and never ends anything (dnd5e#5067; Bibliosoph CHANGELOG.md). */
  const define13 = () =>
    class ActiveEffect extends BaseEffect {
      static getInitialDuration() {
        const { combat, time } = game;
        return {
          duration: {
            startTime: time.worldTime,
            ...(combat && { startRound: combat.round, startTurn: combat.turn ?? 0 }),
          },
        };
      }
      _startingNow({ duration = {} }) {
        const entries = Object.entries(this.constructor.getInitialDuration().duration);
        return { duration: Object.fromEntries(entries.filter(([key]) => typeof duration[key] !== "number")) };
      }
      _initialize() {
        super._initialize();
        const { duration } = this;
        live(duration, {
          type: () => (duration.seconds !== null ? "seconds" : duration.rounds || duration.turns ? "turns" : "none"),
          remaining: () => remaining13(duration),
          label: () =>
            duration.type === "none"
              ? "None"
              : `${duration.remaining} ${duration.type === "turns" ? "Rounds" : "Seconds"}`,
        });
      }
      get isTemporary() {
        const { seconds, rounds, turns } = this.duration;
        return (seconds ?? (rounds || turns)) > 0 || this.statuses.size > 0;
      }
      apply(actor, change) {
        return applyChange(Hooks, actor, change, CHANGE_TYPES[change.mode]);
      }
    };

  /** Rounds, with turns as hundredths. */
  function remaining13({ type, seconds, rounds, turns, startTime, startRound, startTurn }) {
    const { combat, time } = game;
    if (type === "none") return null;
    if (type === "seconds") return seconds - (time.worldTime - (startTime ?? time.worldTime));
    if (!combat?.turns.length) return (rounds ?? 0) + (turns ?? 0) / 100;
    const size = combat.turns.length;
    const left = Math.max(0, (startRound + rounds - combat.round) * size + startTurn + turns - combat.turn);
    return Math.floor(left / size) + (left % size) / 100;
  }

  const define14 = () =>
    class ActiveEffect extends BaseEffect {
      static registry = new ExpiryRegistry();

      /** The turn belongs to whoever is acting at creation, not to the bearer (Crucible#705, dnd5e#6837). */
      static getEffectStart(combat = game.combat) {
        const running = combat?.started ? combat : null;
        return {
          time: game.time.worldTime,
          combat: running?.id ?? null,
          combatant: running?.combatant?.id ?? null,
          initiative: running?.combatant?.initiative ?? null,
          round: running?.round ?? null,
          turn: running?.turn ?? null,
        };
      }
      static getInitialDuration() {
        return { start: this.getEffectStart() };
      }
      static applyChange(actor, change) {
        return applyChange(Hooks, actor, change, change.type);
      }
      _startingNow() {
        return { start: { ...this.constructor.getEffectStart(), ...this._source.start } };
      }
      _initialize() {
        super._initialize();
        const { duration } = this;
        // Crucible active-effect.mjs compares start.combat with a Combat, and start.combatant with an id.
        if (this.start) live(this.start, { combat: () => game.combats.get(this._source.start.combat) ?? null });
        live(duration, {
          remaining: () => remaining14(this),
          label: () => (duration.value === null ? "None" : `${duration.remaining} ${duration.units.capitalize()}`),
        });
      }
      get changes() {
        return this.system.changes;
      }
      get actor() {
        return [this.parent, this.parent?.parent].find((owner) => owner?.documentName === "Actor") ?? null;
      }
      get isTemporary() {
        return this.duration.value !== null || Boolean(this.duration.expiry);
      }
      get isSuppressed() {
        return this.duration.expired;
      }
      /** Outside combat, time stands in for combat events (SR5-FoundryVTT's effect class; #14725). */
      isExpiryEvent(event, { combat, combatant } = {}) {
        const { expiry } = this.duration;
        if (event === "updateWorldTime") {
          return !expiry || (/^(combat|round|turn)(Start|End)$/.test(expiry) && !this.actor?.inCombat);
        }
        if (event !== expiry) return false;
        if (!combat) return true;
        const own = combat === this.start?.combat;
        const bearer = combat.getCombatantsByActor(this.actor)[0];
        if (!event.startsWith("turn")) return own || Boolean(bearer);
        return combatant.id === (own ? this.start.combatant : bearer?.id);
      }
      prepareData() {
        super.prepareData();
        if (!this.pack) this.constructor.registry.add(this);
      }
    };

  /** Without their combat, rounds and turns are measured in world time [U]. */
  function remaining14({ duration: { value, units }, start }, { round, turn } = {}) {
    if (value === null) return Infinity;
    if (!start) return value;
    const { combat } = start;
    if (combat?.started && !(units in SECONDS_PER_UNIT)) {
      const rounds = (round ?? combat.round) - start.round;
      return value - (units === "rounds" ? rounds : rounds * combat.turns.length + (turn ?? combat.turn) - start.turn);
    }
    const seconds =
      SECONDS_PER_UNIT[units] ??
      (units === "rounds" ? CONFIG.time.roundTime : CONFIG.time.turnTime || CONFIG.time.roundTime);
    return seconds ? value - Math.floor((game.time.worldTime - start.time) / seconds) : value;
  }

  /** Expiry needs the duration spent and the event; the active GM writes it (wiki active-effect, #13743). */
  class ExpiryRegistry {
    #uuids = new Set();

    add(effect) {
      if (effect.actor && effect.isTemporary && !effect.duration.expired) this.#uuids.add(effect.uuid);
    }
    async refresh(event, context = {}) {
      const { expiryAction } = CONFIG.ActiveEffect;
      if (!game.user.isActiveGM || !expiryAction) return;
      const due = new Map();
      for (const uuid of this.#uuids) {
        const effect = client.globals.fromUuidSync(uuid);
        if (!effect?.isTemporary || effect.duration.expired) this.#uuids.delete(uuid);
        else if (effect.active && (effect.duration.value === null || remaining14(effect, context) <= 0)) {
          if (effect.isExpiryEvent(event, context)) {
            due.set(effect.parent, [...(due.get(effect.parent) ?? []), effect.id]);
          }
        }
      }
      const end = ([parent, ids]) =>
        expiryAction === "delete"
          ? parent.deleteEmbeddedDocuments("ActiveEffect", ids)
          : parent.updateEmbeddedDocuments(
              "ActiveEffect",
              ids.map((_id) => ({ _id, "duration.expired": true })),
            );
      await Promise.allSettled([...due].map(end));
    }
  }

  return { ActiveEffect: client.generation < 14 ? define13() : define14() };
}
