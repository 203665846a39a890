import { hostActions } from "../hosts/actions";
import { bankedId } from "../play/bank";
import type { Card, Entry } from "../play/card";
import { actorOf, tokenOf } from "../play/creatures";
import { Draft } from "../play/draft";
import { type Origin, isFrom } from "../play/ledger";
import { type DamageRoll, isFor } from "../play/swing";
import { stableId } from "../rules/stable-id";
import { EffectBatch, rescaleMaximum } from "./effects";
import { unmark, unmarkBelongings } from "./marks";
import { setDead } from "./twins";

export const UNDOING = { undo: true };

async function takeBackFrom(actor: Actor, origin: Origin): Promise<void> {
  const own = (each: Origin): boolean => isFrom(each, origin);
  const receipts = Object.entries(new Draft(actor).ledger.receipts).filter(([, receipt]) => own(receipt));
  if (receipts.some(([, { killed }]) => killed)) await setDead(actor, false);
  // Effects go first, since one of them may hold the maximum of hit points down.
  const batch = new EffectBatch(actor);
  batch.withdraw(own);
  await batch.commit();
  await rescaleMaximum(actor);
  await unmarkBelongings(actor, own);

  const draft = new Draft(actor);
  for (const [id] of receipts.toReversed()) draft.reverse(id);
  for (const [id, injury] of Object.entries(draft.ledger.injuries)) if (own(injury)) draft.drop("injuries", id);
  await draft.commit(UNDOING);
}

/** Gives back the hit points that these rolls took from an entry's target, and what they banked. */
export async function takeBackRolls(card: Card, entry: Entry, rolls: DamageRoll[]): Promise<void> {
  const [target, attacker] = [actorOf(entry.target), actorOf(card.attacker)];
  if (!target) return;
  if (attacker) {
    const bank = new Draft(attacker);
    for (const roll of rolls) bank.reverse(bankedId(roll.id, target));
    await bank.commit(UNDOING);
  }
  const draft = new Draft(target);
  for (const roll of rolls) draft.reverse(roll.id);
  await draft.commit(UNDOING);
}

export const rollsFor = (card: Card, entry: Entry): DamageRoll[] =>
  card.rolls.filter((roll) => isFor(roll, entry.slot));

/** Takes back an entry's result: its damage, ticks, effects, counters, items and movement. The blow stays. */
export async function takeBackResult(card: Card, entry: Entry): Promise<void> {
  const origin = { card: card.id, entry: entry.id };
  for (const ref of entry.touched) {
    const [actor, token] = [actorOf(ref), tokenOf(ref)];
    if (actor) await takeBackFrom(actor, origin);
    if (token) await unmark(token, (mark) => isFrom(mark, origin));
  }
  if (entry.landed?.outcome.actions.some(({ does }) => does.kind === "refund")) {
    await hostActions().markRefunded?.(card.swing.source.usage ?? "", false, stableId(card.id, entry.id));
  }
}
