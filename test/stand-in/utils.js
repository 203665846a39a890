// foundry.utils, as dnd5e and the wiki's "document" and "flags" pages use it.

export const isPlain = (value) =>
  typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));

export function getType(value) {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value;
  if (isPlain(value)) return "Object";
  return [Array, Set, Map, Promise, Error].find((type) => value instanceof type)?.name ?? "Unknown";
}

/** Copies arrays and plain objects; anything else is shared. */
export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  const copy = {};
  for (const key of Object.keys(value)) copy[key] = deepClone(value[key]);
  return copy;
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => (typeof at === "object" && at !== null ? at[key] : undefined), object);
}

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  if (keys.includes("__proto__")) return false;
  const last = keys.pop();
  const target = keys.reduce((at, key) => (at[key] ??= {}), object);
  const changed = target[last] !== value;
  target[last] = value;
  return changed;
}

export function deleteProperty(object, path) {
  const keys = path.split(".");
  const last = keys.pop();
  const target = keys.length ? getProperty(object, keys.join(".")) : object;
  return Boolean(target) && last in target && delete target[last];
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded;
}

export function flattenObject(object, prefix = "", flat = {}) {
  for (const [key, value] of Object.entries(object)) {
    if (isPlain(value) && !isEmpty(value)) flattenObject(value, `${prefix}${key}.`, flat);
    else flat[prefix + key] = value;
  }
  return flat;
}

export function isEmpty(value) {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return !value.length;
  if (value instanceof Set || value instanceof Map) return !value.size;
  return isPlain(value) && !Object.keys(value).length;
}

export function objectsEqual(a, b) {
  if (!(isPlain(a) && isPlain(b)) && !(Array.isArray(a) && Array.isArray(b))) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => objectsEqual(a[key], b[key]));
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true, insertKeys = true, insertValues = true, overwrite = true, recursive = true } = options;
  const merge = (target, source, insert) => {
    for (const [key, value] of Object.entries(source)) {
      if (options.performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
      else if (options.performDeletions && key.startsWith("==")) target[key.slice(2)] = value;
      else if (!(key in target)) {
        if (insert) target[key] = isPlain(value) ? merge({}, value, true) : value;
      } else if (recursive && isPlain(value) && isPlain(target[key])) merge(target[key], value, insertValues);
      else if (overwrite) target[key] = value;
    }
    return target;
  };
  const dotted = Object.keys(other).some((key) => key.includes("."));
  return merge(inplace ? original : deepClone(original), dotted ? expandObject(other) : other, insertKeys);
}

export function diffObject(original, other, { deletionKeys = false } = {}) {
  const diff = {};
  for (const [key, value] of Object.entries(other)) {
    if (deletionKeys && key.startsWith("-=")) {
      if (key.slice(2) in original) diff[key] = null;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value, { deletionKeys });
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (!objectsEqual(original[key], value)) diff[key] = value;
  }
  return diff;
}

export function isNewerVersion(version, than) {
  const [a, b] = [version, than].map((text) => String(text).split("."));
  for (const [index, part] of a.entries()) {
    if (b[index] === undefined) return true;
    if (part === b[index]) continue;
    return Number.isNaN(part - b[index]) ? part > b[index] : Number(part) > Number(b[index]);
  }
  return false;
}

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
export const escapeHTML = (value) => String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);

/** Form controls and data attributes survive (#10225); scripts and inline handlers do not [U]. No defence. */
export const cleanHTML = (html) =>
  html
    .replace(/<(script|style|iframe)\b[\s\S]*?(<\/\1\s*>|$)/gi, "")
    .replace(/<[a-z](?:"[^"]*"|'[^']*'|[^'">])*>/gi, (tag) =>
      tag.replace(/\s+([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)/g, (attribute, name, value) =>
        /^on/i.test(name) || /^["']?\s*javascript:/i.test(value) ? "" : attribute,
      ),
    );

export const invertObject = (object) => Object.fromEntries(Object.entries(object).map(([key, value]) => [value, key]));
export const isSubclass = (type, parent) => type === parent || type?.prototype instanceof parent;

/** A Map that iterates over its values (wiki document). */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }
  get contents() {
    return [...this.values()];
  }
  get(key, { strict = false } = {}) {
    if (strict && !this.has(key)) throw new Error(`The key ${key} does not exist in the collection`);
    return super.get(key);
  }
  getName(name) {
    return this.find((entry) => entry.name === name);
  }
  find(test) {
    for (const entry of this) if (test(entry)) return entry;
    return undefined;
  }
  filter(test) {
    return this.contents.filter(test);
  }
  map(transform) {
    return this.contents.map(transform);
  }
  some(test) {
    return this.contents.some(test);
  }
  every(test) {
    return this.contents.every(test);
  }
  reduce(step, initial) {
    return this.contents.reduce(step, initial);
  }
  forEach(visit) {
    for (const entry of this) visit(entry);
  }
  toJSON() {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }
}
