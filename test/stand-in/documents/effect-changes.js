import { getProperty, setProperty } from "../utils.js";

function parse(raw) {
  try {
    return typeof raw === "string" ? JSON.parse(raw) : raw;
  } catch {
    return raw;
  }
}

function combine(type, current, raw) {
  if (current instanceof Set) return new Set(combine(type, [...current], raw));
  if (Array.isArray(current)) {
    const entries = [parse(raw)].flat();
    if (type === "subtract") return current.filter((entry) => !entries.includes(entry));
    return type === "override" ? entries : [...current, ...entries];
  }
  const cast = { number: (value) => Number(value) || 0, string: String, boolean: (value) => Boolean(parse(value)) };
  const delta = (cast[typeof current] ?? parse)(raw);
  if (type === "override") return delta;
  if (current === null || current === undefined) return type === "multiply" ? current : delta;
  if (type === "add") return typeof current === "boolean" ? current || delta : current + delta;
  if (type === "subtract") return current - delta;
  if (type === "multiply") return typeof current === "boolean" ? current && delta : current * delta;
  return (type === "upgrade" ? delta > current : delta < current) ? delta : current;
}

/** Applies one change, cast to the type of the value that it meets (wiki active-effect). */
export function applyChange(Hooks, actor, change, type) {
  const { key, value } = change;
  const current = getProperty(actor, key);
  if (type === "custom" || type.includes(".")) {
    const changes = {};
    Hooks.call("applyActiveEffect", actor, change, current, parse(value), changes);
    return changes;
  }
  if (current === undefined && !key.startsWith("flags.")) throw new Error(`Unknown effect key "${key}"`);
  const result = combine(type, current, value);
  setProperty(actor, key, result);
  return { [key]: result };
}
