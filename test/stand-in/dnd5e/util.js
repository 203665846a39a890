export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const clamp = (value, min, max) => Math.min(max, Math.max(value, min));
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const first = (iterable) => [...iterable][0];
export const mapKeys = (keys, make) => Object.fromEntries(keys.map((key, index) => [key, make(key, index)]));
export const isNumeric = (value) => value !== null && value !== "" && !Array.isArray(value) && !Number.isNaN(+value);
export const slugify = (name) =>
  name
    .toLowerCase()
    .replace(/'/g, "")
    .replace(/[^a-z0-9]+/g, "-");
export const escape = (text) => String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** utils.mjs#staticID */
export const staticID = (id) => id.padEnd(16, "0").slice(0, 16);

/** utils.mjs#simplifyBonus: a formula with dice in it counts as 0. */
export function simplifyBonus({ Roll }, bonus, data = {}) {
  if (!bonus) return 0;
  if (isNumeric(bonus)) return Number(bonus);
  const roll = new Roll(bonus, data);
  return roll.isDeterministic ? roll.evaluateSync().total : 0;
}

export function selectField(label, name, options, selected) {
  const choices = options.map(
    ({ value, label }) =>
      `<option value="${escape(value)}"${value === selected ? " selected" : ""}>${escape(label)}</option>`,
  );
  return `<div class="form-group"><label>${label}
    <select name="${name}">${choices.join("")}</select></label></div>`;
}

const isPlain = (value) => value?.constructor === Object;

/** What a schema does for a data model: adds, in place, whatever `data` lacks. */
export function fillDefaults(data, defaults) {
  for (const [key, value] of Object.entries(defaults)) {
    if (isPlain(value)) fillDefaults((data[key] ??= {}), value);
    else if (data[key] === undefined) data[key] = structuredClone(value);
  }
  return data;
}

/** Gives prepared data the methods and getters that its data model has, hidden from copies as they are there. */
export function addMembers(data, members) {
  for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    Object.defineProperty(data, key, { ...descriptor, enumerable: false });
  }
}
