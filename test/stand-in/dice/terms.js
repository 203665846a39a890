// foundry.dice.terms, in the shape that dnd5e's module/dice/*.mjs subclasses and edits.
import { MODIFIERS, compareResult, keepOrDrop, limitResults, rollAgain, sumResults } from "./modifiers.js";

export function defineTerms(client) {
  const { CONFIG } = client.globals;
  const isRoll = (value) => value instanceof client.globals.Roll;
  const asRoll = (value) => (isRoll(value) ? value : CONFIG.Dice.rolls[0].create(value));
  const revive = (value) => (value?.class && value.terms ? client.globals.Roll.fromData(value) : value);

  class RollTerm {
    static SERIALIZE_ATTRIBUTES = [];
    _evaluated = false;

    constructor({ options = {} } = {}) {
      this.options = options;
    }
    get flavor() {
      return this.options.flavor || "";
    }
    get formula() {
      return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
    }
    get isDeterministic() {
      return this._inner.every((roll) => roll.isDeterministic);
    }
    get _inner() {
      return [];
    }
    evaluate(options = {}) {
      const immediate = this.isDeterministic || options.maximize || options.minimize;
      if (this._evaluated) {
        throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
      }
      this._evaluated = true;
      return immediate ? this._evaluateSync(options) : this._evaluateAsync(options);
    }
    _evaluateSync(options) {
      for (const roll of this._inner) if (!roll._evaluated) roll.evaluateSync(options);
      return this;
    }
    async _evaluateAsync(options) {
      for (const roll of this._inner) if (!roll._evaluated) await roll.evaluate(options);
      return this;
    }
    toJSON() {
      const data = { class: this.constructor.name, options: this.options, evaluated: this._evaluated };
      for (const key of this.constructor.SERIALIZE_ATTRIBUTES) data[key] = this[`_${key}`] ?? this[key];
      return JSON.parse(JSON.stringify(data));
    }
    static fromData({ class: name, evaluated = true, ...data }) {
      const type = CONFIG.Dice.termTypes[name] ?? Object.values(CONFIG.Dice.terms).find((term) => term.name === name);
      const term = new (type ?? CONFIG.Dice.terms.d)(data);
      term._evaluated = evaluated;
      return term;
    }
  }

  class NumericTerm extends RollTerm {
    static SERIALIZE_ATTRIBUTES = ["number"];
    constructor({ number, options }) {
      super({ options });
      this.number = Number(number);
    }
    get expression() {
      return String(this.number);
    }
    get total() {
      return this.number;
    }
  }

  class OperatorTerm extends RollTerm {
    static SERIALIZE_ATTRIBUTES = ["operator"];
    _evaluated = true;
    constructor({ operator, options }) {
      super({ options });
      this.operator = operator;
    }
    get expression() {
      return ` ${this.operator} `;
    }
    get total() {
      return this.expression;
    }
  }

  class StringTerm extends RollTerm {
    static SERIALIZE_ATTRIBUTES = ["term"];
    constructor({ term, options }) {
      super({ options });
      this.term = term;
    }
    get expression() {
      return this.term;
    }
    evaluate() {
      throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
    }
  }

  class DiceTerm extends RollTerm {
    static SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];
    static MODIFIERS = {};
    static compareResult = compareResult;

    constructor({ number = 1, faces = 6, modifiers = [], results = [], options } = {}) {
      super({ options });
      Object.assign(this, { _number: revive(number), _faces: revive(faces), modifiers, results });
      this._evaluated = results.length > 0;
    }
    get number() {
      return isRoll(this._number) ? this._number.total : this._number;
    }
    set number(value) {
      this._number = value;
    }
    get faces() {
      return isRoll(this._faces) ? this._faces.total : this._faces;
    }
    set faces(value) {
      this._faces = value;
    }
    get denomination() {
      return `d${this.faces}`;
    }
    get expression() {
      const [number, faces] = [this._number, this._faces].map((part) => (isRoll(part) ? `(${part.formula})` : part));
      return `${number}d${faces}${this.modifiers.join("")}`;
    }
    get total() {
      return this._evaluated ? sumResults(this.results) * (this.number < 0 ? -1 : 1) : undefined;
    }
    get values() {
      return this.results.filter(({ active }) => active).map(({ result }) => result);
    }
    get isDeterministic() {
      return false;
    }
    get _inner() {
      return [this._number, this._faces].filter(isRoll);
    }
    alter(multiply = 1, add = 0) {
      if (this._evaluated) throw new Error("You may not alter a DiceTerm after it has already been evaluated");
      if (isRoll(this._number)) this._number = asRoll(`(${this._number.formula}) * ${multiply} + ${add}`);
      else this._number = Math.round(this._number * multiply) + add;
      return this;
    }
    /** DCC adapter-dispatch.spec.js: a low random number rolls high. */
    randomFace() {
      const byChance = () => Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces);
      return client.world.dice.roll(this.faces, client.userName, byChance);
    }
    async roll({ minimize, maximize } = {}) {
      const entry = { result: minimize ? 1 : maximize ? this.faces : this.randomFace(), active: true };
      this.results.push(entry);
      return entry;
    }
    #count() {
      if (Math.abs(this.number) > 999) {
        throw new Error("You may not evaluate a DiceTerm with more than 999 requested results");
      }
      return Math.abs(this.number);
    }
    /** Modifiers are skipped here, which is why dnd5e works them out itself (basic-roll.mjs preCalculateDiceTerms). */
    _evaluateSync(options) {
      super._evaluateSync(options);
      while (this.results.length < this.#count()) {
        this.results.push({ result: options.minimize ? 1 : this.faces, active: true });
      }
      return this;
    }
    async _evaluateAsync(options) {
      await super._evaluateAsync(options);
      while (this.results.length < this.#count()) await this.roll(options);
      await this._evaluateModifiers();
      return this;
    }
    async _evaluateModifiers() {
      const known = this.constructor.MODIFIERS;
      const commands = Object.keys(known).sort((a, b) => b.length - a.length);
      const pattern = new RegExp(`(${commands.join("|")})[^a-z]*`, "giy");
      const parts = this.modifiers.flatMap((modifier) => {
        const found = [...modifier.matchAll(pattern)];
        if (found.map(([text]) => text).join("") !== modifier) throw new Error(`Unknown dice modifier "${modifier}"`);
        return found;
      });
      this.modifiers = parts.map(([text]) => text);
      for (const [text, command] of parts) {
        const handler = known[command.toLowerCase()];
        await (this[handler] ?? handler).call(this, text);
      }
    }
  }

  class Die extends DiceTerm {
    static DENOMINATION = "d";
    static MODIFIERS = { ...MODIFIERS };
    reroll(modifier, { recursive = false } = {}) {
      return rollAgain(this, modifier, { otherwise: 1, recursive, mark: { rerolled: true, active: false } });
    }
    rerollRecursive(modifier) {
      return this.reroll(modifier, { recursive: true });
    }
    explode(modifier, { recursive = true } = {}) {
      return rollAgain(this, modifier, { otherwise: this.faces, recursive, mark: { exploded: true } });
    }
    explodeOnce(modifier) {
      return this.explode(modifier, { recursive: false });
    }
    keep(modifier) {
      keepOrDrop(this.results, modifier);
    }
    drop(modifier) {
      keepOrDrop(this.results, modifier);
    }
    minimum(modifier) {
      limitResults(this.results, modifier, Math.max);
    }
    maximum(modifier) {
      limitResults(this.results, modifier, Math.min);
    }
  }

  /** A term made of whole rolls, which it keeps as `rolls` and as formulas in `terms`. */
  class NestingTerm extends RollTerm {
    constructor({ terms = [], rolls = [], options }) {
      super({ options });
      this.rolls = (rolls.length ? rolls.map(revive) : terms).map(asRoll);
      this.terms = this.rolls.map((roll) => roll.formula);
    }
    get _inner() {
      return this.rolls;
    }
    get dice() {
      return this.rolls.flatMap((roll) => roll.dice);
    }
  }

  class ParentheticalTerm extends NestingTerm {
    static SERIALIZE_ATTRIBUTES = ["term", "roll"];
    constructor({ term, roll, options }) {
      super({ rolls: [roll ?? term], options });
      [this.roll, this.term] = [this.rolls[0], this.terms[0]];
      this._evaluated = this.roll._evaluated;
    }
    static fromTerms(terms, options) {
      return new this({ roll: CONFIG.Dice.rolls[0].fromTerms(terms), options });
    }
    get expression() {
      return `(${this.term})`;
    }
    get total() {
      return this.roll.total;
    }
  }

  class FunctionTerm extends NestingTerm {
    static SERIALIZE_ATTRIBUTES = ["fn", "terms", "rolls"];
    constructor({ fn, ...data }) {
      super(data);
      this.fn = fn;
    }
    get expression() {
      return `${this.fn}(${this.terms.join(",")})`;
    }
    get total() {
      const compute = CONFIG.Dice.functions[this.fn] ?? Math[this.fn];
      if (typeof compute !== "function") throw new Error(`The function "${this.fn}" is not registered`);
      return this._evaluated ? compute(...this.rolls.map((roll) => roll.total)) : undefined;
    }
  }

  class PoolTerm extends NestingTerm {
    static SERIALIZE_ATTRIBUTES = ["terms", "modifiers", "rolls", "results"];
    constructor({ modifiers = [], results = [], ...data }) {
      super(data);
      Object.assign(this, { modifiers, results });
    }
    get expression() {
      return `{${this.terms.join(",")}}${this.modifiers.join("")}`;
    }
    get total() {
      return this._evaluated ? sumResults(this.results) : undefined;
    }
    #choose() {
      this.results = this.rolls.map((roll) => ({ result: roll.total, active: true }));
      for (const modifier of this.modifiers) keepOrDrop(this.results, modifier);
      return this;
    }
    _evaluateSync(options) {
      return super._evaluateSync(options).#choose();
    }
    async _evaluateAsync(options) {
      return (await super._evaluateAsync(options)).#choose();
    }
  }

  return { RollTerm, NumericTerm, OperatorTerm, StringTerm, DiceTerm, Die, ParentheticalTerm, FunctionTerm, PoolTerm };
}
