import { isNumeric, sum } from "../util.js";

const ADVANTAGE = /^(adv|dis)(\d*)/i;

export function defineDiceTerms({ foundry }) {
  /** dice/basic-die.mjs */
  class BasicDie extends foundry.dice.terms.Die {
    static MODIFIERS = { ...super.MODIFIERS, adv: "advantage", dis: "advantage" };

    /** Multiplies the dice for `adv`. The formula keeps both the count and the modifier, so a copy expands again. */
    expandAdvantage() {
      const [, kind, extra] = this.modifiers.map((modifier) => modifier.match(ADVANTAGE)).find(Boolean) ?? [];
      if (!kind || this.options.pending?.advantage || typeof this.number !== "number") return;
      const advantage = { adv: kind.toLowerCase() === "adv", count: Number(extra || 1), size: this.number };
      this.options.pending = { ...this.options.pending, advantage };
      this.number = advantage.size * (advantage.count + 1);
    }

    /** Keeps the first of the best (or worst) sets of dice. */
    advantage() {
      if (!this.options.pending?.advantage) return;
      const { adv, count, size } = this.options.pending.advantage;
      const sets = Array.from({ length: count + 1 }, (_, index) =>
        this.results.slice(index * size, (index + 1) * size),
      );
      const totals = sets.map((set) => sum(set.map(({ result }) => result)));
      sets.splice(totals.indexOf(adv ? Math.max(...totals) : Math.min(...totals)), 1);
      for (const result of sets.flat()) Object.assign(result, { active: false, discarded: true });
      delete this.options.pending.advantage;
    }

    /** The pick comes before rerolls and limits, whatever the written order. */
    _evaluateModifiers() {
      this.modifiers.sort((a, b) => ADVANTAGE.test(b) - ADVANTAGE.test(a));
      return super._evaluateModifiers();
    }
  }

  /** dice/d20-die.mjs */
  class D20Die extends BasicDie {
    static CRITICAL_SUCCESS_TOTAL = 20;
    static CRITICAL_FAILURE_TOTAL = 1;

    constructor({ number = 1, faces = 20, ...data } = {}) {
      super({ number, faces, ...data });
    }

    get isValid() {
      return this.faces === 20;
    }

    get isCriticalSuccess() {
      if (!this.isValid || !this._evaluated) return undefined;
      return isNumeric(this.options.criticalSuccess) && this.total >= this.options.criticalSuccess;
    }

    get isCriticalFailure() {
      if (!this.isValid || !this._evaluated) return undefined;
      return isNumeric(this.options.criticalFailure) && this.total <= this.options.criticalFailure;
    }

    applyAdvantage(mode) {
      this.options.advantageMode = mode;
      this.number = 1;
      this.#replaceModifier(/^(adv|dis|k[hl]$)/, { 1: this.options.elvenAccuracy ? "adv2" : "adv", "-1": "dis" }[mode]);
    }

    applyFlag(flag, enabled) {
      this.options[flag] = enabled;
      if (flag === "halflingLucky") this.#replaceModifier(/^r1=1$/, enabled && "r1=1");
    }

    applyRange(limits) {
      for (const [key, limit] of Object.entries(limits)) {
        const value = (this.options[key] = Number.isFinite(limit) ? limit : undefined);
        this.#replaceModifier(new RegExp(`^${key.slice(0, 3)}`), value && key.slice(0, 3) + value);
      }
    }

    #replaceModifier(pattern, replacement) {
      this.modifiers = this.modifiers.filter((modifier) => !pattern.test(modifier)).concat(replacement || []);
    }
  }

  return { BasicDie, D20Die };
}
