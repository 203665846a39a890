const countsOf = (roll) =>
  (roll.modeCounts ??= { override: null, 1: roll.mode === 1, "-1": roll.mode === -1, barred: [] });

/** advantage-mode-field.mjs#resolveMode over one or more `roll` objects: any advantage cancels any disadvantage. */
export function combinedMode(rolls) {
  const all = rolls.filter(Boolean).map(countsOf);
  const forced = all.findLast(({ override }) => override !== null);
  const has = (mode) => all.some((counts) => counts[mode]) && !all.some(({ barred }) => barred.includes(mode));
  return forced ? forced.override : Number(has(1)) - Number(has(-1));
}

/** advantage-mode-field.mjs#_applyChange…: sources are counted, not summed. */
export function changeMode(roll, type, mode) {
  const counts = countsOf(roll);
  if (type === "override") counts.override = mode;
  else if (type !== "multiply" && mode) counts[mode] = true;
  if (type === "upgrade") counts.barred.push(-1);
  if (type === "downgrade") counts.barred.push(1);
  return (roll.mode = combinedMode([roll]));
}

export function advantageOptions(rolls) {
  const mode = combinedMode(rolls);
  return { advantage: mode === 1, disadvantage: mode === -1 };
}
