import { sumOf } from "../rules/amounts";
import { type Card, type Entry, openCards } from "./card";
import { actorOf, isSame } from "./creatures";
import { ledgerOf } from "./ledger";
import { derive } from "./progress";
import type { Ref } from "./swing";

/** A critical whose row is still to be rolled counts as one. */
function injuriesToCome(card: Card, entry: Entry): number {
  const { outcome, question } = derive(card, { ...entry, noBlow: true });
  return outcome.actions.filter(({ does }) => does.kind === "injury").length || Number(question?.ask === "roll");
}

/**
 * The injuries that raise a card's roll: those from before it, landed or waiting, and none from after it.
 * `unsaved` are the cards as they will be once the writer has the requests that are on their way.
 */
export function injuriesBefore(card: Card, target: Ref, unsaved: Card[] = []): number {
  const actor = actorOf(target);
  const waits = (entry: Entry): boolean => entry.state === "open" && isSame(entry.target, target);
  const others = [...new Map([...openCards(), ...unsaved].map((each) => [each.id, each])).values()].filter(
    ({ id, rules, entries }) => id !== card.id && rules.ruleSet === "ohr" && entries.some(waits),
  );
  // Clients' clocks differ, so the chat log gives the order. It is walked only if this card can be in it.
  const unsavedIds = unsaved.map(({ id }) => id);
  const order = game.messages.has(card.id) ? game.messages.map(({ id }) => id) : [];
  const all = [...new Set([...order, ...unsavedIds.filter((id) => !game.messages.has(id)), card.id])];
  const later = all.slice(all.indexOf(card.id) + 1);

  const borne = Object.values((actor && ledgerOf(actor)?.injuries) ?? {});
  const waiting = others
    .filter(({ id }) => !later.includes(id))
    .flatMap((other) => other.entries.filter(waits).map((entry) => injuriesToCome(other, entry)));
  return borne.filter((injury) => !later.includes(injury.card ?? "")).length + sumOf(waiting);
}
