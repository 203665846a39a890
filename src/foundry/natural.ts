/** The kept face of a roll's first d20, after advantage and rerolls. */
export function naturalOf(roll: Roll): number | undefined {
  return roll.dice.find((die) => die.faces === 20)?.results.find(({ active }) => active)?.result;
}
