import { capitalize, isNumeric } from "../util.js";

/** dice/basic-roll.mjs: the three stages that every system roll goes through, and their hooks. */
export function defineBasicRoll({ game, Hooks, CONFIG, foundry, Roll }, { version, BasicDie }) {
  const { expandObject, getProperty, setProperty } = foundry.utils;
  const on14 = game.release.generation >= 14;
  const ORIGIN = version >= 6 ? "system.origin" : "flags.dnd5e.originatingMessage";

  return class BasicRoll extends Roll {
    static fromConfig(config, process) {
      config.options ??= {};
      config.options.target ??= process.target;
      return new this((config.parts ?? []).join(" + "), config.data, config.options);
    }

    static constructParts(values, data = {}) {
      const given = Object.entries(values).filter(([, value]) => value || value === 0);
      for (const [key, value] of given) {
        data[key] = typeof value === "string" ? Roll.replaceFormulaData(value, data, { missing: 0 }) : value;
      }
      return { parts: given.map(([key]) => `@${key}`), data };
    }

    static async build(config = {}, dialog = {}, message = {}) {
      const rolls = await this.buildConfigure(config, dialog, message);
      await this.buildEvaluate(rolls, config, message);
      await this.buildPost(rolls, config, message);
      return rolls;
    }

    static async buildConfigure(config = {}, dialog = {}, message = {}) {
      config.hookNames = [...(config.hookNames ?? []), ""];
      const names = config.hookNames.map(capitalize);
      const vetoed = (hooks, ...args) => hooks.some((hook) => Hooks.call(`dnd5e.${hook}`, ...args) === false);
      const preHooks = names.flatMap((name) => [`preRoll${name}`, `preRoll${name}V2`]);
      if (vetoed(preHooks, config, dialog, message)) return [];

      this.applyKeybindings(config, dialog, message);
      const buildAtOnce = (roll, index) => {
        dialog.options?.buildConfig?.(config, roll, null, index);
        for (const name of names) Hooks.callAll(`dnd5e.postBuild${name}RollConfig`, config, roll, index);
        return this.fromConfig(roll, config);
      };
      const rolls =
        dialog.configure === false
          ? (config.rolls ?? []).map(buildAtOnce)
          : await (dialog.applicationClass ?? this.DefaultConfigurationDialog).configure(config, dialog, message);

      const rollType = getProperty(message, "data.flags.dnd5e.roll.type");
      if (rollType) for (const roll of rolls) roll.options.rollType ??= rollType;
      const postHooks = names.map((name) => `post${name}RollConfiguration`);
      return vetoed(postHooks, rolls, config, dialog, message) ? [] : rolls;
    }

    static async buildEvaluate(rolls, config = {}) {
      if (config.evaluate !== false) for (const roll of rolls) await roll.evaluate();
    }

    /** The message that holds the clicked element becomes the origin, even over one that the caller gave. */
    static async buildPost(rolls, config, message) {
      message.data = expandObject(message.data ?? {});
      const clicked = config.event?.target.closest("[data-message-id]")?.dataset.messageId;
      if (clicked) setProperty(message.data, ORIGIN, clicked);
      const origin = version >= 6 && getProperty(message.data, ORIGIN);
      if (origin) for (const roll of rolls) roll.options.originatingMessage ??= origin;
      if (!rolls.length || config.evaluate === false) return message.document;

      const { create, rollMode } = message;
      message[create === false ? "data" : "document"] = await this.toMessage(rolls, message.data, { create, rollMode });
      if (message.document) for (const roll of rolls) roll.parent = message.document;
      return message.document;
    }

    static applyKeybindings(config, dialog) {
      dialog.configure ??= true;
    }

    static getMessageMode() {
      const mode = game.settings.get("core", on14 ? "messageMode" : "rollMode");
      return mode === "ic" ? "public" : mode;
    }

    static async toMessage(rolls, data = {}, { rollMode, create = true } = {}) {
      for (const roll of rolls) if (!roll._evaluated) await roll.evaluate();
      rollMode ??= rolls.find((roll) => roll.options.rollMode)?.options.rollMode ?? this.getMessageMode();
      const source = { sound: "sounds/dice.wav", ...data, rolls: rolls.map((roll) => JSON.stringify(roll)) };
      this._prepareMessageData(rolls, source);
      const Message = CONFIG.ChatMessage.documentClass;
      if (create) return Message.create(source, { [on14 ? "messageMode" : "rollMode"]: rollMode });
      Message[on14 ? "applyMode" : "applyRollMode"](source, rollMode);
      return source;
    }

    static _prepareMessageData() {}

    static mergeConfigs(original, other = {}) {
      if (other.data) original.data = { ...original.data, ...other.data };
      if (other.parts?.length) original.parts = [...other.parts, ...(original.parts ?? [])];
      if (other.options) original.options = this.mergeOptions(original.options, other.options);
      return original;
    }

    static mergeOptions(original = {}, other = {}) {
      return { ...original, ...other };
    }

    get isSuccess() {
      if (!this._evaluated) return undefined;
      return isNumeric(this.options.target) && this.total >= this.options.target;
    }

    get isFailure() {
      if (!this._evaluated) return undefined;
      return isNumeric(this.options.target) && this.total < this.options.target;
    }

    async evaluate(options = {}) {
      this.#expandAdvantage();
      return super.evaluate(options);
    }

    evaluateSync(options = {}) {
      this.#expandAdvantage();
      return super.evaluateSync(options);
    }

    #expandAdvantage() {
      for (const term of this.terms) if (term instanceof BasicDie) term.expandAdvantage();
    }
  };
}

/** utils.mjs#areKeysPressed, with the default keybindings. */
export const heldKeys = (event) => ({
  normal: Boolean(event?.shiftKey),
  advantage: Boolean(event?.altKey),
  disadvantage: Boolean(event?.ctrlKey || event?.metaKey),
});
