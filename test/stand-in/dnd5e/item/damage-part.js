/** data/shared/damage-field.mjs#DamageData */
export class DamageData {
  constructor(source) {
    Object.assign(this, source, { types: new Set(source.types) });
  }

  get formula() {
    return this.scaledFormula(0);
  }

  scaledFormula(scaling) {
    const steps = Math.floor((scaling.increase ?? scaling) * ({ whole: 1, half: 0.5 }[this.scaling.mode] ?? 0));
    const extraDice = steps * (this.scaling.number ?? 0);
    const count = this.number + extraDice;
    const base = this.custom.enabled
      ? [this.custom.formula.replace(/^\d+(?=d)/, (number) => Number(number) + extraDice)]
      : [count && this.denomination && `${count}d${this.denomination}`, this.bonus];
    return [...base, ...Array(steps).fill(this.scaling.formula)].filter(Boolean).join(" + ");
  }
}
