// Foundry extends the built-in types; these are the extensions that dnd5e's module/dice/*.mjs relies on.

function extend(target, methods) {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

export function extendPrimitives() {
  extend(Number, {
    isNumeric: (value) => value !== null && value !== "" && !Array.isArray(value) && !Number.isNaN(Number(value)),
  });
  extend(Math, { clamp: (value, min, max) => Math.min(max, Math.max(value, min)) });
  extend(String.prototype, {
    capitalize() {
      return this.charAt(0).toUpperCase() + this.slice(1);
    },
  });
  extend(Array.prototype, {
    findSplice(test) {
      const index = this.findIndex(test);
      return index < 0 ? null : this.splice(index, 1)[0];
    },
    partition(test) {
      return [this.filter((entry) => !test(entry)), this.filter(test)];
    },
  });
  extend(Set.prototype, {
    first() {
      return this.values().next().value;
    },
  });
}
