// Foundry knowledge base, dice-modifiers. Dropped dice stay in `results`, inactive (dnd5e basic-die.mjs).

export const MODIFIERS = {
  r: "reroll",
  rr: "rerollRecursive",
  x: "explode",
  xo: "explodeOnce",
  k: "keep",
  kh: "keep",
  kl: "keep",
  d: "drop",
  dh: "drop",
  dl: "drop",
  min: "minimum",
  max: "maximum",
};

export function compareResult(result, comparison, target) {
  return {
    "=": result === target,
    "<": result < target,
    "<=": result <= target,
    ">": result > target,
    ">=": result >= target,
  }[comparison];
}

/** `r2` rerolls twos; `r1=1` rerolls at most one 1 (dnd5e d20-die.mjs). */
function parseTrigger(modifier, otherwise) {
  const [, first, comparison, second] = modifier.match(/^[a-z]+(\d+)?([<>=]+)?(\d+)?/i);
  const target = Number((comparison ? second : first) ?? otherwise);
  return {
    limit: comparison && first ? Number(first) : Infinity,
    matches: (result) => compareResult(result, comparison ?? "=", target),
  };
}

export async function rollAgain(die, modifier, { otherwise, recursive, mark }) {
  let { limit, matches } = parseTrigger(modifier, otherwise);
  const initial = die.results.length;
  for (let index = 0; index < (recursive ? die.results.length : initial) && limit > 0; index++) {
    if (index > 1000) throw new Error("Maximum recursion depth for dice modifiers exceeded");
    const entry = die.results[index];
    if (!entry.active || !matches(entry.result)) continue;
    Object.assign(entry, mark);
    limit--;
    await die.roll();
  }
}

export function keepOrDrop(results, modifier) {
  const [, verb, end, digits] = modifier.toLowerCase().match(/^([kd])([hl])?(\d+)?/);
  const active = results.filter((entry) => entry.active);
  const count = Number(digits ?? 1);
  const dropLowest = verb === "k" ? end !== "l" : end !== "h";
  active.sort((a, b) => (dropLowest ? a.result - b.result : b.result - a.result));
  for (const entry of active.slice(0, verb === "k" ? Math.max(0, active.length - count) : count)) {
    Object.assign(entry, { active: false, discarded: true });
  }
}

/** The face stays in `result`; what it counts as goes in `count`. */
export function limitResults(results, modifier, choose) {
  const limit = Number(modifier.match(/\d+/)?.[0]);
  for (const entry of results) {
    if (limit && choose(entry.result, limit) !== entry.result) Object.assign(entry, { count: limit, rerolled: true });
  }
}

export const sumResults = (results) =>
  results.reduce((total, { active, count, result }) => total + (active ? (count ?? result) : 0), 0);
