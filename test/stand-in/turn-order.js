/** Highest initiative first; those without one last; ties by id [U]. */
export function byInitiative(a, b) {
  const [first, second] = [a, b].map(({ initiative }) => initiative ?? -Infinity);
  if (first !== second) return second > first ? 1 : -1;
  return a._id > b._id ? 1 : -1;
}

export const turnOrder = (combat) => combat.combatants.toSorted(byInitiative).map(({ _id }) => _id);

/** When combatants change, the turn stays with whoever had it, or passes to the next one left [U]. */
export function keepTurn(combat, before) {
  if (combat.turn === null) return null;
  const after = turnOrder(combat);
  const holder = before.slice(combat.turn).find((id) => after.includes(id));
  return Math.max(0, after.indexOf(holder));
}
