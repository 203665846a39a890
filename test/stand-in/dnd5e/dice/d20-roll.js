import { heldKeys } from "./basic-roll.js";

const netMode = (advantage, disadvantage) => Number(Boolean(advantage)) - Number(Boolean(disadvantage));

/** dice/d20-roll.mjs */
export function defineD20Roll({ foundry }, { BasicRoll, D20Die, D20RollConfigurationDialog }) {
  return class D20Roll extends BasicRoll {
    static ADV_MODE = { NORMAL: 0, ADVANTAGE: 1, DISADVANTAGE: -1 };
    static DefaultConfigurationDialog = D20RollConfigurationDialog;

    constructor(formula, data, options) {
      super(formula, data, options);
      if (!this.options.configured) this.configureModifiers();
    }

    static fromConfig(config, process) {
      const { options } = config;
      options.criticalSuccess ??= D20Die.CRITICAL_SUCCESS_TOTAL;
      options.criticalFailure ??= D20Die.CRITICAL_FAILURE_TOTAL;
      for (const key of ["elvenAccuracy", "halflingLucky", "reliableTalent", "target"]) options[key] ??= process[key];
      return new this(["1d20", ...(config.parts ?? [])].join(" + "), config.data, options);
    }

    /** Shift with Alt or Ctrl forces that mode; either alone only adds to the other sources. */
    static applyKeybindings(config, dialog) {
      const keys = heldKeys(config.event);
      dialog.configure ??= !Object.values(keys).includes(true);
      for (const { options } of config.rolls ?? []) {
        const wanted = (mode) => options[mode] || config[mode] || keys[mode];
        const forced = keys.normal && netMode(keys.advantage, keys.disadvantage && !keys.advantage);
        options.advantageMode = forced || netMode(wanted("advantage"), wanted("disadvantage"));
      }
    }

    static _prepareMessageData(rolls, data) {
      data.flavor ??= "";
      if (rolls.every((roll) => roll.hasAdvantage)) data.flavor += " (Advantage)";
      else if (rolls.every((roll) => roll.hasDisadvantage)) data.flavor += " (Disadvantage)";
    }

    static mergeOptions(original = {}, other = {}) {
      return {
        ...super.mergeOptions(original, other),
        advantage: original.advantage || other.advantage,
        disadvantage: original.disadvantage || other.disadvantage,
        minimum: Math.max(original.minimum ?? -Infinity, other.minimum ?? -Infinity),
        maximum: Math.min(original.maximum ?? Infinity, other.maximum ?? Infinity),
      };
    }

    get d20() {
      const [term] = this.terms;
      if (!(term instanceof foundry.dice.terms.Die)) return undefined;
      if (!(term instanceof D20Die)) {
        const { number, faces, modifiers, results, options, _evaluated } = term;
        this.terms[0] = Object.assign(new D20Die({ number, faces, modifiers, results, options }), { _evaluated });
      }
      return this.terms[0];
    }

    get validD20Roll() {
      return this.d20?.isValid ?? false;
    }

    get hasAdvantage() {
      return this.options.advantageMode === 1;
    }

    get hasDisadvantage() {
      return this.options.advantageMode === -1;
    }

    get isCritical() {
      return this.d20.isCriticalSuccess;
    }

    get isFumble() {
      return this.d20.isCriticalFailure;
    }

    /** Only here do the thresholds reach the die, so a roll built with `configured: true` never crits. */
    configureModifiers() {
      if (!this.validD20Roll) return;
      const { options, d20 } = this;
      if (options.advantageMode === undefined) options.advantageMode = netMode(options.advantage, options.disadvantage);
      for (const flag of ["elvenAccuracy", "halflingLucky"]) d20.applyFlag(flag, options[flag] === true);
      d20.applyAdvantage(options.advantageMode);
      const minimum = options.reliableTalent ? Math.max(options.minimum ?? 10, 10) : options.minimum;
      d20.applyRange({ minimum, maximum: options.maximum });
      for (const key of ["criticalSuccess", "criticalFailure", "target"]) {
        if (options[key]) d20.options[key] = options[key];
      }
      this.resetFormula();
      options.configured = true;
    }
  };
}
