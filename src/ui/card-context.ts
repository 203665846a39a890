import { canSee } from "../foundry/audience";
import { t } from "../foundry/language";
import { isGmOnline } from "../foundry/writer";
import { host } from "../hosts/host";
import { audienceFor, isRolled, mayAnswer } from "../play/answering";
import { needsApproval } from "../play/approval";
import type { Card, Entry } from "../play/card";
import { actorOf, staminaOf } from "../play/creatures";
import { type Progress, progressOf } from "../play/progress";
import { wording } from "../play/wording";
import { rolledOf } from "../rules/facts";
import { words } from "../rules/fields";
import type { Action, Outcome, Step } from "../rules/outcome";
import type { Phrase } from "../rules/questions";
import type { Shape } from "../rules/shape";
import type { Button } from "./buttons";
import { canApply, gmButtons, playButtons } from "./card-buttons";
import { nameFor } from "./names";

type Say = (phrase: Phrase) => string;

/** A graded result ends in a summary, which would only be repeated by its rows and by a list of what happened. */
function stepContext(step: Step, say: Say, { grade }: Outcome): object[] {
  if (step.kind === "line") return step.gmOnly && !game.user.isGM ? [] : [{ line: say(step.text) }];
  if (step.kind === "row") {
    const { name, text, does } = step.row;
    const effect = (does.length && !grade) || !text ? wording.with(step.variables).sentence(does) : undefined;
    return [{ row: { name: wording.text(name), text: text && wording.text(text), effect } }];
  }
  const { label, total, natural, bonus, verdict, formula } = step;
  const rolled = bonus ? t("card.withBonus", { natural: natural!, bonus }) : natural && t("card.natural", { natural });
  const working = rolled ?? formula;
  return [{ roll: { label: say(label), total, working, verdict: verdict && say(verdict) } }];
}

/** Says how the damage is rolled, where that is not the game system's own way or no roll is coming. */
function shapeLines({ occasion, check, noBlow }: Entry, shape: Shape | undefined): object[] {
  const byHand = occasion.kind === "attack" && !check && noBlow;
  if (!shape || (noBlow && !byHand)) return [];
  const {
    dice = byHand && shape.critical ? 2 : 1,
    plusMaximum,
    maximum,
    reroll,
    raise,
    times,
    bonus,
    bestOfTwo,
    stretch,
  } = shape;
  const how = wording.consequence({
    kind: "shape",
    dice: dice > 1 ? dice : 0,
    plusMaximum,
    maximum,
    reroll,
    raise,
    times,
  });
  const ways = [
    how,
    bonus && wording.amount(bonus, true),
    bestOfTwo && t(`card.bestOfTwo.${bestOfTwo}`),
    stretch && t("card.stretch", { amount: stretch }),
  ].filter(Boolean);
  return ways.length ? [{ line: t(byHand ? "card.damageByHand" : "card.shape", { ways: ways.join(", ") }) }] : [];
}

function describeAction({ does, term, size, item, other, parts }: Action): string {
  if (does.kind === "damage" && parts) {
    const types = [
      ...new Set(
        parts.flatMap(({ type }) =>
          type && game.i18n.has(words(`damageType.${type}`)) ? t(`damageType.${type}`) : [],
        ),
      ),
    ];
    const amount = rolledOf({ parts });
    return types.length
      ? t("does.damage.typed", { amount, type: types.join(", ") })
      : t("does.damage.none", { amount });
  }
  if (does.kind === "attack") return t(does.melee ? "does.meleeAttack" : "does.attack", { who: nameFor(other) });
  if (does.kind === "item" && item) return t(`mishap.${does.mishap}`, { item: item.name });
  if (does.kind !== "effect" || !term) return wording.consequence(does);
  return wording.consequence({
    kind: "term",
    term: term.id,
    size,
    lasts: does.lasts,
    detail: does.label ?? item?.name,
  });
}

/** What a result did, and what it leaves for the GM. */
function results(entry: Entry, { rolls, unapplied }: Progress, say: Say): { happened: string[]; left: string[] } {
  const [happened, left]: [string[], string[]] = [[], []];
  const { outcome, notes = [] } = entry.landed ?? {};
  const struck =
    outcome && !outcome.grade && !outcome.shape?.harmless ? rolls.filter((roll) => !unapplied.includes(roll)) : [];
  // As rolled, since what it came to would tell players of a resistance.
  const amount = rolledOf({ parts: struck.flatMap(({ damage }) => damage.parts) });
  if (struck.length && entry.target)
    happened.push(t("card.happened", { name: nameFor(entry.target), what: t("card.blow", { amount }) }));
  const down = notes.filter(({ text }) => text.key === "note.down");
  for (const [index, action] of outcome?.actions.entries() ?? []) {
    const own = notes.filter((note) => note.action === index);
    const line = (what: string): string =>
      action.party ? t("card.happened", { name: nameFor(action.party), what }) : what;
    const skipped = own.find(({ forGm }) => !forGm);
    const done = own.find(({ text }) => text.key === "note.byHand")?.text.data?.done ?? describeAction(action);
    if (action.does.kind === "note" || !action.party) left.push(line(describeAction(action)));
    else if (!skipped && done && !outcome?.grade) happened.push(line(String(done)));
    else if (skipped && !down.includes(skipped)) happened.push(line(say(skipped.text)));
    if (!skipped) left.push(...own.map(({ text }) => line(say(text))));
  }
  left.push(...notes.filter(({ action }) => action === undefined).map(({ text }) => say(text)));
  if (down[0]) happened.push(say(down[0].text));
  return { happened, left };
}

function statusOf(
  card: Card,
  entry: Entry,
  { question, problem, unapplied, outcome }: Progress,
  say: Say,
): string | undefined {
  const { state, failure, target } = entry;
  if (failure)
    return t(failure.undoing ? "card.undoFailed" : "card.failed", { cause: game.user.isGM ? failure.cause : "" });
  if (state === "undone") return t(entry.cancelled ? "card.cancelled" : "card.undone");
  if (state !== "open") return undefined;
  if (problem) return say(problem);
  if (target && !actorOf(target)) return t("card.targetGone");
  if (question?.ask === "choice")
    return mayAnswer(game.user, card, entry, question) ? say(question.label) : t("card.waitsForChoice");
  if (question?.ask === "blow") return t("card.waitsForDamage");
  if (question && isRolled(question))
    return mayAnswer(game.user, card, entry, question) ? undefined : t("card.waitsForRoll");
  if (!isGmOnline()) return t("card.waitsForGm");
  if (question) return t(question.ask === "target" ? "card.noTarget" : "card.waitsForRuling");
  return t(unapplied.length || !needsApproval(entry, outcome.actions) ? "card.waitsForBlow" : "card.waitsForApproval");
}

const isFumble = ({ occasion }: Entry): boolean =>
  occasion.kind === "fumble" ||
  (occasion.kind === "row" && wording.library.table(occasion.table)?.subject === "attacker");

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
    tone: isFumble(entry) ? "fumble" : "critical",
    title: outcome.title ? say(outcome.title) : t("title.critical"),
    grade: outcome.grade,
    parties: partiesOf(card, entry, names),
    steps: [
      ...(check
        ? [{ roll: { label: checkLabel, total: check.total, working: t("card.natural", { natural: check.natural }) } }]
        : []),
      ...outcome.steps.flatMap((step) => stepContext(step, say, outcome)),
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
