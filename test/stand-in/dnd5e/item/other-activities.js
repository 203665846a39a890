import { simplifyBonus } from "../util.js";
import { DamageData } from "./damage-part.js";

const withCritical = (process, defaults) => ({ ...process, critical: { ...defaults, ...process.critical } });

/** documents/activity/{damage,heal,save,utility}.mjs and their data models */
export function defineOtherActivities(globals, { Activity }) {
  const { game, CONFIG } = globals;

  class DamageActivity extends Activity {
    getDamageConfig(config) {
      const { allow, bonus } = this.damage.critical;
      return withCritical(super.getDamageConfig(config), { allow, bonusDamage: bonus });
    }

    _triggerSubsequentActions({ event }, results) {
      this.rollDamage({ event }, {}, this._originatedBy(results));
    }
  }

  class HealActivity extends Activity {
    constructor(source, item) {
      super(source, item);
      this.healing = new DamageData(this.healing);
    }

    getDamageConfig(config = {}) {
      return withCritical({ ...config, rolls: [this._processDamagePart(this.healing, config, 0)] }, { allow: false });
    }

    _usageChatButtons() {
      return [{ action: "rollHealing", label: { value: "Healing" } }];
    }

    _triggerSubsequentActions({ event }, results) {
      this.rollDamage({ event }, {}, this._originatedBy(results));
    }
  }

  class SaveActivity extends Activity {
    constructor(source, item) {
      super(source, item);
      this.save = { ability: new Set(this.save.ability), dc: { ...this.save.dc } };
      Object.defineProperty(this.save.dc, "value", { get: () => this.#difficulty() });
    }

    get ability() {
      const { calculation } = this.save.dc;
      return calculation in CONFIG.DND5E.abilities ? calculation : this.spellcastingAbility;
    }

    #difficulty() {
      const { abilities, attributes } = this.actor.system;
      if (!this.save.dc.calculation) return simplifyBonus(globals, this.save.dc.formula, this.getRollData());
      return abilities[this.ability]?.dc ?? 8 + attributes.prof;
    }

    getDamageConfig(config) {
      return withCritical(super.getDamageConfig(config), { allow: false });
    }

    _usageChatButtons() {
      const dc = this.save.dc.value;
      const saves = [...this.save.ability].map((ability) => ({
        action: "rollSave",
        dataset: { dc, ability },
        label: { value: `DC ${dc} ${CONFIG.DND5E.abilities[ability].label} Saving Throw` },
        visibility: "all",
      }));
      return [...saves, ...super._usageChatButtons()];
    }

    /** ##rollSave: for the presser's selected tokens, or else their character; never the card's targets. */
    async _onChatAction(event, button) {
      if (button.dataset.action !== "rollSave") return super._onChatAction(event, button);
      const { controlled } = globals.canvas.tokens;
      const tokens = controlled.length ? controlled : (game.user.character?.getActiveTokens() ?? []);
      if (!tokens.length) globals.ui.notifications.warn("Select a token first.");
      for (const { actor, document: token } of tokens) {
        const speaker = CONFIG.ChatMessage.documentClass.getSpeaker({ actor, token });
        const config = { event, ability: button.dataset.ability, target: Number(button.dataset.dc) };
        await actor.rollSavingThrow(config, {}, { data: { speaker } });
      }
    }
  }

  class UtilityActivity extends Activity {}

  return { damage: DamageActivity, heal: HealActivity, save: SaveActivity, utility: UtilityActivity };
}
