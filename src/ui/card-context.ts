import { canSee } from "../foundry/audience";
import { t } from "../foundry/language";
import { isGmOnline } from "../foundry/writer";
import { host } from "../hosts/host";
import { audienceFor, isRolled, mayAnswer } from "../play/answering";
import { needsApproval } from "../play/approval";
import type { Card, Entry } from "../play/card";
import { actorOf, staminaOf } from "../play/creatures";
import { befallsAttacker } from "../play/occasions";
import { type Progress, progressOf } from "../play/progress";
import { wording } from "../play/wording";
import type { Button } from "./buttons";
import { canApply, gmButtons, playButtons } from "./card-buttons";
import { results } from "./card-results";
import { type Say, shapeLines, stepContext } from "./card-steps";
import { nameFor } from "./names";

function statusOf(
  card: Card,
  entry: Entry,
  { question, problem, unapplied, outcome }: Progress,
  say: Say,
): string | undefined {
  const { state, failure, target } = entry;
  if (failure) {
    return t(failure.undoing ? "card.undoFailed" : "card.failed", { cause: game.user.isGM ? failure.cause : "" });
  }
  if (state === "undone") return t(entry.cancelled ? "card.cancelled" : "card.undone");
  if (state !== "open") return undefined;
  if (problem) return say(problem);
  if (target && !actorOf(target)) return t("card.targetGone");
  if (question?.ask === "choice") {
    return mayAnswer(game.user, card, entry, question) ? say(question.label) : t("card.waitsForChoice");
  }
  if (question?.ask === "blow") return t("card.waitsForDamage");
  if (question && isRolled(question)) {
    return mayAnswer(game.user, card, entry, question) ? undefined : t("card.waitsForRoll");
  }
  if (!isGmOnline()) return t("card.waitsForGm");
  if (question) return t(question.ask === "target" ? "card.noTarget" : "card.waitsForRuling");
  return t(unapplied.length || !needsApproval(entry, outcome.actions) ? "card.waitsForBlow" : "card.waitsForApproval");
}

function entryContext(card: Card, entry: Entry, stored: boolean): object {
  const progress = progressOf(card, entry);
  const names = { attacker: nameFor(card.attacker), target: nameFor(entry.target) };
  const say: Say = ({ key, data }) => wording.phrase({ key, data: { ...data, ...names } });
  const { outcome, unapplied, question } = progress;
  const gm = game.user.isGM && stored;
  const actor = actorOf(entry.target);
  const offersResultOnly = gm && entry.state !== "landed" && unapplied.length > 0 && canApply(entry, progress);
  const { check, occasion } = entry;
  const checked = t(occasion.kind === "save" ? "card.save" : check?.attack ? "card.attack" : "card.check");
  const showsAc = game.user.isGM && entry.ac !== undefined;
  const checkLabel = showsAc
    ? t(check?.attack ? "card.againstAc" : "card.againstDc", { roll: checked, amount: entry.ac! })
    : checked;
  return {
    id: entry.id,
    state: entry.state,
    tone: befallsAttacker(entry.occasion) ? "fumble" : "critical",
    title: outcome.title ? say(outcome.title) : t("title.critical"),
    grade: outcome.grade,
    parties: partiesOf(card, entry, names),
    steps: [
      ...(check
        ? [{ roll: { label: checkLabel, total: check.total, working: t("card.natural", { natural: check.natural }) } }]
        : []),
      ...outcome.steps.flatMap((step) => stepContext(step, say, outcome, entry.target)),
      ...shapeLines(entry, outcome.shape),
    ],
    ...results(entry, progress, say),
    status: statusOf(card, entry, progress, say),
    failed: entry.failure !== undefined,
    buttons: playButtons(card, entry, progress),
    rollable: entry.state === "open" && question && isRolled(question) && mayAnswer(game.user, card, entry, question),
    resultOnly: offersResultOnly && {
      checked:
        actor !== undefined &&
        !host().problemWith?.(actor) &&
        staminaOf(actor) < entry.target!.hp &&
        unapplied.length === progress.rolls.length,
    },
    gmButtons: gm ? gmButtons(card, entry, progress) : [],
  };
}

function partiesOf(
  { attacker, swing }: Card,
  { target, occasion }: Entry,
  names: { attacker: string; target: string },
): string {
  if (!attacker || occasion.kind === "direct") return target ? names.target : "";
  const item = names.attacker === attacker.name ? swing.source.item?.name : undefined;
  const who = item ? t("effect.detailed", { name: names.attacker, detail: item }) : names.attacker;
  return target ? t("card.against", { attacker: who, target: names.target }) : who;
}

/** All that a card shows this user. `stored` is false until the writer has the card. */
export function cardContext(card: Card, stored: boolean): { id: string; entries: object[]; buttons: Button[] } {
  const entries = card.entries
    .filter((entry) => canSee(audienceFor(card, entry)))
    .map((entry) => entryContext(card, entry, stored));
  const several = entries.filter((entry) => "rollable" in entry && entry.rollable).length > 1;
  return {
    id: card.id,
    entries,
    buttons: several ? [{ does: "rollAll", label: t("button.rollAll"), icon: "fa-dice-d20", primary: true }] : [],
  };
}
