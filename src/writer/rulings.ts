import { messageOf } from "../foundry/language";
import { host } from "../hosts/host";
import { gatherRolls } from "../play/amend";
import { isRolled } from "../play/answering";
import { type Card, type Entry, storedCard } from "../play/card";
import { actorOf } from "../play/creatures";
import { targetFor } from "../play/entries";
import { derive, progressOf } from "../play/progress";
import { insist } from "../play/refusal";
import type { RequestOf } from "../play/requests";
import { SHARED } from "../rules/questions";
import { advance, takeBackVoidRolls } from "./advance";
import { land } from "./land";
import { reopen, undo, withdrawingFalls } from "./reopen";
import { saveCard } from "./save-card";

export type Ruling = RequestOf<"target" | "apply" | "undo" | "reroll" | "dismiss" | "correct">;

/** Forgets the last roll on a table, or else the last roll of all, and whatever followed it. */
function forgetLastDraw(card: Card, entry: Entry): void {
  const { answered } = derive(card, entry);
  const firstDraw = answered.findIndex((question) => question.ask === "roll" && question.rows);
  const lastRoll = answered.findLastIndex(
    (question) => isRolled(question) && question.ask !== "save" && !("minor" in question && question.minor),
  );
  const kept = answered.slice(0, firstDraw >= 0 ? firstDraw : Math.max(0, lastRoll)).map(({ key }) => key);
  const keeps = (key: string): boolean =>
    kept.includes(key) || key === "target" || (key.startsWith(SHARED) && card.entries.length > 1);
  entry.answers = Object.fromEntries(Object.entries(entry.answers).filter(([key]) => keeps(key)));
}

async function rule(card: Card, entry: Entry, ruling: Ruling): Promise<void> {
  switch (ruling.type) {
    case "apply":
      if (entry.state !== "landed") entry.resultOnly = ruling.resultOnly ?? entry.resultOnly;
      return;
    case "target": {
      if (entry.target || entry.answers.target) return;
      const actor = actorOf(ruling.creature);
      entry.answers.target = {};
      if (actor) Object.assign(entry, { target: targetFor(card, ruling.creature), ac: host().vitals(actor).ac });
      return;
    }
    case "undo":
      return undo(card, entry);
    case "reroll":
      await reopen(card, entry);
      return forgetLastDraw(card, entry);
    case "correct": {
      const { ac = entry.ac, total = entry.check?.total, natural = entry.check?.natural } = ruling;
      await reopen(card, entry);
      Object.assign(entry, { ac, check: entry.check && { ...entry.check, total, natural } });
      return;
    }
    case "dismiss": {
      // Where there is no blow after all, what was bought with it goes too.
      for (const each of ruling.as === "hit" ? [] : card.entries) {
        if (each !== entry && each.slot === entry.slot && each.occasion.kind === "purchase") {
          await rule(card, each, { ...ruling, as: "hit" });
        }
      }
      await reopen(card, entry);
      Object.assign(entry, { state: "dismissed", dismissal: ruling.as });
      await takeBackVoidRolls(card, entry, progressOf(card, entry));
      // Nothing lands, but a concentration save that waited for the result is due now.
      await land(card, entry, { ...progressOf(card, entry), unapplied: [] });
    }
  }
}

/** Carries out one of the GM's buttons. A click that was meant for an earlier state of the card does nothing. */
export async function applyRuling(ruling: Ruling): Promise<void> {
  const card = storedCard(ruling.card);
  const entry = card?.entries.find(({ id }) => id === ruling.entry);
  insist(card && entry, "gone");
  if (entry.revision !== ruling.revision) return;
  try {
    await withdrawingFalls(card, entry, () => rule(gatherRolls(card), entry, ruling));
  } catch (error) {
    // The revision stays, so that the same button completes it.
    const stored = storedCard(card.id);
    const same = stored?.entries.find(({ id }) => id === entry.id);
    if (!stored || !same) throw error;
    same.failure = { cause: messageOf(error), undoing: true };
    return saveCard(stored);
  }
  await advance(card, ruling.type === "apply" ? entry : undefined);
}
