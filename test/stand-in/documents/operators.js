// Deleting or replacing a key: "-=key" and "==key" on 13, `_del` and `_replace` on 14 (dnd5e item.mjs,
// Fabula-Ultima#1127). Foundry 14 only warns about the old forms; here they throw.
import { duplicate, expandObject, isPlain } from "../utils.js";

export class ForcedDeletion {}
export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }
}
export const _del = new ForcedDeletion();
export const _replace = (value) => new ForcedReplacement(value);

function encode(value, generation) {
  if (value instanceof Set) return [...value];
  if (Array.isArray(value)) return value.map((entry) => encode(entry, generation));
  if (!isPlain(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if (generation >= 14 && /^(-=|==)/.test(key)) {
      throw new Error(`"${key}" is deprecated in Foundry 14: use _del or _replace`);
    }
    if (inner instanceof ForcedDeletion) return [`-=${key}`, null];
    if (inner instanceof ForcedReplacement) return [`==${key}`, encode(inner.value, generation)];
    return [key, encode(inner, generation)];
  });
  return Object.fromEntries(entries);
}

/** Data as it travels: expanded, JSON only, with operators in their 13 form. */
export const toWire = (data, generation) => duplicate(encode(expandObject({ ...data }), generation));

export function fromWire(value, generation) {
  if (generation < 14 || !isPlain(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if (key.startsWith("-=")) return [key.slice(2), _del];
    return key.startsWith("==") ? [key.slice(2), _replace(inner)] : [key, fromWire(inner, generation)];
  });
  return Object.fromEntries(entries);
}
