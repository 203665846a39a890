// wiki roll; dnd5e module/dice/basic-roll.mjs.
import { escapeHTML, getProperty, mergeObject } from "../utils.js";
import { parseFormula, totalOf } from "./parser.js";
import { defineTerms } from "./terms.js";

export function defineDice(client) {
  const { globals } = client;
  const { CONFIG } = globals;
  const terms = defineTerms(client);

  class Roll {
    _evaluated = false;
    _total = undefined;

    constructor(formula = "", data = {}, options = {}) {
      if (typeof formula !== "string") throw new Error("A roll formula must be a string");
      this.data = data;
      this.options = options;
      this.terms = this.constructor.parse(formula, data);
      this._formula = this.formula;
    }
    static get defaultImplementation() {
      return CONFIG.Dice.rolls[0];
    }
    static create(formula, data, options) {
      return new CONFIG.Dice.rolls[0](formula, data, options);
    }
    static parse(formula, data) {
      return parseFormula(this.replaceFormulaData(formula, data, { missing: "0" }), CONFIG.Dice, (inner) =>
        Roll.create(inner),
      );
    }
    static replaceFormulaData(formula, data, { missing } = {}) {
      return formula.replace(/@([\w.-]*\w)/g, (match, path) =>
        String(getProperty(data, path) ?? missing ?? match).trim(),
      );
    }
    static getFormula(list) {
      return list
        .map((term) => term.formula)
        .join("")
        .trim();
    }
    static validate(formula) {
      try {
        return Number.isFinite(new Roll(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ maximize: true }).total);
      } catch {
        return false;
      }
    }
    static safeEval(expression) {
      return new Roll(String(expression)).evaluateSync().total;
    }
    static fromTerms(list, options = {}) {
      const operands = list.filter((term) => !(term instanceof terms.OperatorTerm));
      const evaluated = operands.filter((term) => term._evaluated).length;
      if (evaluated && evaluated < operands.length) {
        throw new Error(
          "You can only call Roll.fromTerms with terms which are either all evaluated, or none evaluated",
        );
      }
      const roll = new this(this.getFormula(list), {}, options);
      roll.terms = list[0]?.operator === "+" ? list.slice(1) : list;
      roll.resetFormula();
      if (evaluated) Object.assign(roll, { _evaluated: true, _total: roll._evaluateTotal() });
      return roll;
    }
    static fromData(data) {
      const type = data.class === "Roll" ? Roll : CONFIG.Dice.rolls.find(({ name }) => name === data.class);
      if (!type) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
      const roll = new type(data.formula, data.data, data.options);
      roll.terms = data.terms.map((term) => terms.RollTerm.fromData(term));
      return Object.assign(roll, { _evaluated: data.evaluated ?? true, _total: data.total });
    }
    static fromJSON(json) {
      return this.fromData(JSON.parse(json));
    }

    get formula() {
      return this.constructor.getFormula(this.terms);
    }
    get total() {
      return this._total;
    }
    get result() {
      return this.terms.map((term) => term.total).join("");
    }
    get dice() {
      return this.terms.flatMap((term) => [
        ...term._inner.flatMap((roll) => roll.dice),
        ...(term instanceof terms.DiceTerm ? [term] : []),
      ]);
    }
    get isDeterministic() {
      return this.terms.every((term) => term.isDeterministic);
    }
    resetFormula() {
      return (this._formula = this.formula);
    }
    clone() {
      return new this.constructor(this._formula, this.data, this.options);
    }
    reroll(options) {
      return this.clone().evaluate(options);
    }
    roll(options) {
      return this.evaluate(options);
    }
    alter(multiply, add, { multiplyNumeric = false } = {}) {
      for (const term of this.terms) {
        if (term instanceof terms.DiceTerm) term.alter(multiply, add);
        else if (term instanceof terms.NumericTerm && multiplyNumeric) term.number *= multiply;
      }
      this.resetFormula();
      return this;
    }
    #begin() {
      if (this._evaluated) {
        throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
      }
      this._evaluated = true;
      return this.terms.filter((term) => !term._evaluated);
    }
    async evaluate(options = {}) {
      for (const term of this.#begin()) await term.evaluate(options);
      this._total = this._evaluateTotal();
      return this;
    }
    evaluateSync({ strict = true, ...options } = {}) {
      const fixed = options.maximize || options.minimize;
      for (const term of this.#begin()) {
        if (fixed || term.isDeterministic) term.evaluate(options);
        else if (strict) throw new Error("This Roll contains terms that cannot be synchronously evaluated");
      }
      this._total = totalOf(this.terms.map(({ operator, total }) => ({ operator, total: total ?? 0 })));
      return this;
    }
    _evaluateTotal() {
      const total = totalOf(this.terms);
      if (Number.isNaN(total)) throw new Error(`The formula "${this.formula}" did not produce a number`);
      return total;
    }
    toJSON() {
      const { options, _formula: formula, _total: total, _evaluated: evaluated } = this;
      const data = { class: this.constructor.name, options, dice: [], formula, terms: this.terms, total, evaluated };
      return JSON.parse(JSON.stringify(data));
    }
    async getTooltip() {
      const face = (die) => (entry) =>
        `<li class="roll die d${die.faces}${entry.active ? "" : " discarded"}">${entry.result}</li>`;
      const parts = this.dice.map((die) => `<ol class="dice-rolls">${die.results.map(face(die)).join("")}</ol>`);
      return `<div class="dice-tooltip">${parts.join("")}</div>`;
    }
    async render({ isPrivate = false } = {}) {
      if (!this._evaluated) await this.evaluate();
      const [formula, tooltip, total] = isPrivate
        ? ["???", "", "?"]
        : [escapeHTML(this._formula), await this.getTooltip(), this.total];
      return `<div class="dice-roll"><div class="dice-result"><div class="dice-formula">${formula}</div>${tooltip}<h4 class="dice-total">${total}</h4></div></div>`;
    }
    async toMessage(messageData = {}, { create = true, ...options } = {}) {
      if (!this._evaluated) await this.evaluate();
      const [key, apply] = client.generation < 14 ? ["rollMode", "applyRollMode"] : ["messageMode", "applyMode"];
      const mode = options[key] ?? options.rollMode ?? globals.game.settings.get("core", key);
      const data = mergeObject({ content: String(this.total), sound: CONFIG.sounds.dice }, messageData);
      const message = new CONFIG.ChatMessage.documentClass({ ...data, rolls: [this] });
      if (create) {
        return message.constructor.create(message.toObject(), { [options.rollMode ? "rollMode" : key]: mode });
      }
      message[apply](mode);
      return message.toObject();
    }
  }

  const { RollTerm: _base, ...termTypes } = terms;
  Object.assign(CONFIG.Dice, {
    rolls: [Roll],
    terms: { d: terms.Die },
    termTypes,
    functions: {},
    randomUniform: client.world.random,
  });
  globals.Roll = Roll;
  return { Roll, terms };
}
