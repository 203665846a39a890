import { injuriesOf, isKnown } from "../play/ailments";
import { audienceFor } from "../play/answering";
import { type Card, type Entry, storedCard } from "../play/card";
import { roundsLeft } from "../play/clocks";
import type { Injury, Origin } from "../play/ledger";
import { type Borne, effectsOn } from "../play/running";
import type { Clock } from "../play/turns";

export function entryOf({ card: id = "", entry }: Origin): { card?: Card; entry?: Entry } {
  const card = storedCard(id);
  return { card, entry: card?.entries.find((each) => each.id === entry) };
}

/** The effect as this user may know it: a dose from a roll that they could not see is left out. */
export function knownEffects(actor: Actor): Borne[] {
  return effectsOn(actor).flatMap((each) => {
    const shares = each.running.shares.filter((share) => {
      const { card, entry } = entryOf(share);
      return !card || !entry || isKnown({ audience: audienceFor(card, entry) });
    });
    return isKnown(each.running) && shares.length ? [{ ...each, running: { ...each.running, shares } }] : [];
  });
}

export const knownInjuries = (actor: Actor): [string, Injury][] =>
  injuriesOf(actor).filter(([, injury]) => isKnown(injury));

/** Whether the turn in progress is one that the effect runs to the end of, in this round or a later one. */
const endsWithThisTurn = ({ edge, combat, combatant }: Clock): boolean =>
  edge === "end" && game.combats.get(combat ?? "")?.combatant?.id === combatant;

/** The rounds left as a table counts them: "3 rounds" that land on their bearer's turn are this turn and 3 more. */
export const roundsToCome = (clock: Clock): number => roundsLeft(clock) - Number(endsWithThisTurn(clock));
