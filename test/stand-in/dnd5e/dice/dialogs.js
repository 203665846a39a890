import { capitalize, escape, selectField } from "../util.js";

export function defineRollDialogs({ game, Hooks, CONFIG, foundry }, { version, Dialog5e }) {
  const { deepClone } = foundry.utils;

  /** applications/dice/roll-configuration-dialog.mjs */
  class RollConfigurationDialog extends Dialog5e {
    static DEFAULT_OPTIONS = {
      classes: ["roll-configuration"],
      form: { handler: RollConfigurationDialog.#onSubmit },
      position: { width: 400 },
    };

    static get rollType() {
      return CONFIG.Dice.BasicRoll;
    }

    static configure(config = {}, dialog = {}, message = {}) {
      return new Promise((resolve) => {
        const app = new this(config, message, dialog.options);
        app.addEventListener("close", () => resolve(app.rolls), { once: true });
        app.render({ force: true });
      });
    }

    constructor(config = {}, message = {}, options = {}) {
      super(options);
      Object.assign(this, { config, message });
      this.#buildRolls(deepClone(config));
    }

    /** Rolls are rebuilt from a copy of the configuration at every change, so build hooks fire many times. */
    #buildRolls({ rolls = [] }, formData) {
      const names = (this.config.hookNames ?? [""]).map(capitalize);
      this.rolls = rolls.map((given, index) => {
        const roll = { parts: [], data: {}, options: {}, ...given };
        for (const name of names) Hooks.callAll(`dnd5e.build${name}RollConfig`, this, roll, formData, index);
        this._buildConfig(roll, formData, index);
        this.options.buildConfig?.(this.config, roll, formData, index);
        const context = { app: this, formData };
        for (const name of names) Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, this.config, roll, index, context);
        return this.constructor.rollType.fromConfig(roll, this.config);
      });
    }

    _buildConfig(roll, formData, index) {
      const situational = formData?.get(`roll.${index}.situational`);
      if (!situational) return;
      roll.parts.push("@situational");
      roll.data.situational = situational;
    }

    _renderParts() {
      const formulas = this.rolls.map(
        (roll, index) => `<li><div class="formula-line"><span class="formula">${escape(roll.formula)}</span>
          ${this._formulaLabel(roll, index)}</div>
          <div class="form-group"><input type="text" name="roll.${index}.situational" aria-label="Situational Bonus"
            placeholder="Situational Bonus?" value="${escape(roll.data.situational ?? "")}"></div></li>`,
      );
      const { actions, preselected } = this._buttons();
      const buttons = actions.map(
        (action) =>
          `<button type="submit" data-action="${action}"${action === preselected ? " autofocus" : ""}>${capitalize(action)}</button>`,
      );
      return {
        formulas: `<div class="rolls"><ul class="formulas unlist">${formulas.join("")}</ul></div>`,
        configuration: `<fieldset><legend>Configuration</legend>${this._fields().join("")}</fieldset>`,
        buttons: `<nav class="dialog-buttons flexrow">${buttons.join("")}</nav>`,
      };
    }

    _formulaLabel() {
      return "";
    }

    _buttons() {
      return { actions: ["roll"], preselected: "roll" };
    }

    _fields() {
      const modes = game.release.generation < 14 ? CONFIG.Dice.rollModes : CONFIG.ChatMessage.modes;
      const options = Object.entries(modes)
        .filter(([value]) => value !== "ic")
        .map(([value, { label }]) => ({ value, label: game.i18n.localize(label) }));
      const selected = this.message.rollMode ?? CONFIG.Dice.BasicRoll.getMessageMode();
      return [selectField("Roll Mode", "rollMode", options, selected)];
    }

    _finalizeConfig() {}

    _finalizeBuiltRolls() {}

    /** A change re-renders the formulas only; the render hooks fire again over the other parts as they were. */
    _onChangeForm(formConfig, event) {
      super._onChangeForm(formConfig, event);
      const formData = new foundry.applications.ux.FormDataExtended(this.form);
      this.message.rollMode = formData.get("rollMode");
      this.#buildRolls(deepClone(this.config), formData);
      this.render({ parts: ["formulas"] });
    }

    rebuild() {
      this._onChangeForm(this.options.form, { type: "change" });
    }

    /** #_finalizeRolls: 5.3 alters the rolls that it last built; 6.0 builds them once more from a copy. */
    static async #onSubmit(event, form, formData) {
      const action = event.submitter?.dataset.action;
      this.message.rollMode = formData.get("rollMode");
      if (version < 6) this._finalizeBuiltRolls(action);
      else {
        const config = deepClone(this.config);
        this._finalizeConfig(config, action);
        this.#buildRolls(config, formData);
      }
      await this.close({ dnd5e: { submitted: true } });
    }

    _onClose(options = {}) {
      if (!options.dnd5e?.submitted) this.rolls = [];
    }
  }

  const modeOf = (action) => ({ advantage: 1, disadvantage: -1 })[action] ?? 0;

  /** applications/dice/d20-configuration-dialog.mjs: advantage only preselects a button, and the button decides. */
  class D20RollConfigurationDialog extends RollConfigurationDialog {
    static get rollType() {
      return CONFIG.Dice.D20Roll;
    }

    _buttons() {
      const actions = ["advantage", "normal", "disadvantage"];
      const { advantageMode, advantage, disadvantage } = this.config.rolls[0].options;
      const mode = advantageMode || Number(Boolean(advantage)) - Number(Boolean(disadvantage));
      return { actions, preselected: this.options.defaultButton ?? actions[1 - mode] };
    }

    _finalizeConfig(config, action) {
      for (const roll of config.rolls) roll.options.advantageMode = modeOf(action);
    }

    _finalizeBuiltRolls(action) {
      this._finalizeConfig(this, action);
      for (const roll of this.rolls) roll.configureModifiers();
    }
  }

  /** applications/dice/attack-configuration-dialog.mjs */
  class AttackRollConfigurationDialog extends D20RollConfigurationDialog {
    _fields() {
      const own = Object.entries({ attackMode: "Attack Mode", ammunition: "Ammunition" })
        .filter(([name]) => this.options[`${name}Options`]?.length)
        .map(([name, label]) => selectField(label, name, this.options[`${name}Options`], this.config[name]));
      return [...own, ...super._fields()];
    }
  }

  /** applications/dice/damage-configuration-dialog.mjs */
  class DamageRollConfigurationDialog extends RollConfigurationDialog {
    static get rollType() {
      return CONFIG.Dice.DamageRoll;
    }

    /** 5.3 preselects Critical only for `options.defaultButton`; 6.0 also for a configuration that is critical. */
    _buttons() {
      if (this.config.critical?.allow === false) return { actions: ["normal"], preselected: "normal" };
      const critical = version >= 6 && (this.config.isCritical || this.rolls.some((roll) => roll.isCritical));
      const preselected = this.options.defaultButton ?? (critical ? "critical" : "normal");
      return { actions: ["critical", "normal"], preselected };
    }

    _formulaLabel({ options: { type, types = [] } }, index) {
      if (types.length < 2) return `<span class="label">${escape(capitalize(type ?? ""))}</span>`;
      const options = types.map((value) => ({ value, label: capitalize(value) }));
      return selectField("Type", `roll.${index}.damageType`, options, type);
    }

    _buildConfig(roll, formData, index) {
      super._buildConfig(roll, formData, index);
      roll.options.type = formData?.get(`roll.${index}.damageType`) || roll.options.type;
    }

    _finalizeConfig(config, action) {
      config.isCritical = action === "critical";
      for (const roll of config.rolls) roll.options.isCritical = config.isCritical;
    }

    _finalizeBuiltRolls(action) {
      this.config.isCritical = action === "critical";
      for (const roll of this.rolls) {
        roll.options.isCritical = this.config.isCritical;
        roll.configureDamage({ critical: this.config.critical });
      }
    }
  }

  return {
    RollConfigurationDialog,
    D20RollConfigurationDialog,
    AttackRollConfigurationDialog,
    DamageRollConfigurationDialog,
  };
}
