import { type Audience, canSee } from "../foundry/audience";
import { naturalOf, rollOpenly } from "../foundry/dice";
import { byUuid, owns } from "../foundry/documents";
import { t } from "../foundry/language";
import { host } from "../hosts/host";
import { rangeOf } from "../rules/amounts";
import { type Answer, type Answers, type Question, SHARED } from "../rules/questions";
import type { Card, Entry } from "./card";
import { actorOf } from "./creatures";
import { Obstacle } from "./draft";
import { derive } from "./progress";

const DICE: readonly Question["ask"][] = ["roll", "confirm", "save", "strike", "draw"];
export const isRolled = (question: Question): boolean => DICE.includes(question.ask);

export const audienceFor = (card: Card, entry: Entry): Audience =>
  entry.audience?.length ? entry.audience : card.swing.audience;

/** The GM may answer anything. A player answers for a creature of their own. */
export function mayAnswer(user: User, card: Card, entry: Entry, question: Question): boolean {
  if (user.isGM) return true;
  const ownsTarget = (): boolean => owns(user, actorOf(entry.target));
  // Whoever falls rolls for the fall, and whoever bears an effect rolls for it.
  const ownsRoller = ["drop", "direct"].includes(entry.occasion.kind)
    ? ownsTarget()
    : owns(user, actorOf(card.attacker));
  switch (question.ask) {
    case "save":
      return owns(user, actorOf(question.party));
    case "roll":
      return ownsRoller || (question.minor === true && ownsTarget());
    case "choice":
      return question.by === "attacker" && owns(user, actorOf(card.attacker));
    case "confirm":
    case "strike":
    case "blow":
      return ownsRoller;
    default:
      return false;
  }
}

function isPlausible(question: Question, { total, natural, choice, damage, text }: Answer): boolean {
  switch (question.ask) {
    case "roll": {
      const [lowest, highest] = rangeOf(question.formula);
      return Number.isInteger(total) && total! >= lowest && total! <= highest;
    }
    case "confirm":
      return total !== undefined && natural !== undefined;
    case "save":
      return total !== undefined;
    case "number":
      return Number.isInteger(total) && total! >= 0 && total! <= 1000;
    case "choice":
      return question.options.some(({ id }) => id === choice);
    case "strike":
      return damage !== undefined;
    case "draw":
      return text !== undefined;
    default:
      return false;
  }
}

export function recordAnswer(card: Card, entry: Entry, key: string, answer: Answer): void {
  for (const each of key.startsWith(SHARED) ? card.entries : [entry]) each.answers[key] = answer;
}

/** Takes the offered answers for as long as they fit the questions in turn. False if this user may not give one. */
export function acceptAnswers(card: Card, entry: Entry, offered: Answers, sender: User): boolean {
  while (entry.state === "open") {
    const { question } = derive(card, entry);
    const answer = question && offered[question.key];
    if (!answer) return true;
    if (!mayAnswer(sender, card, entry, question) || !isPlausible(question, answer)) return false;
    recordAnswer(card, entry, question.key, answer);
  }
  return true;
}

async function drawText(uuid: string): Promise<string> {
  const table = byUuid<RollTable>(uuid) && ((await fromUuid(uuid as never)) as RollTable | null);
  if (table?.documentName !== "RollTable") throw new Obstacle(t("error.tableMissing"));
  const { results } = await table.roll();
  const html = results.map(({ name, description }) => [name, description].filter(Boolean).join(": ")).join(" ");
  return (new DOMParser().parseFromString(html, "text/html").body.textContent ?? "").slice(0, 2000);
}

/** Rolls a question's dice on this client. Resolves to nothing if the roller backs out. */
export async function rollFor(
  card: Card,
  entry: Entry,
  question: Question,
  byHand: boolean,
): Promise<Answer | undefined> {
  const manner = { audience: audienceFor(card, entry), byHand };
  const plainly = async (formula: string): Promise<Answer> => {
    const roll = await rollOpenly(new Roll(formula), manner.audience, byHand);
    return { total: roll.total ?? 0, ...(question.ask !== "roll" && { natural: naturalOf(roll) }) };
  };
  switch (question.ask) {
    case "roll":
      return plainly(question.formula);
    case "confirm":
      return entry.check?.repeat ? host().repeatCheck(entry.check.repeat, manner) : plainly("1d20");
    case "save": {
      const actor = actorOf(question.party);
      // Nothing can befall a creature that is gone, so its save stands.
      return actor ? host().rollSave(actor, question, manner) : { total: 0, passed: true };
    }
    case "strike": {
      const attacker = actorOf(card.attacker);
      const damage = attacker && (await host().rollStrike(attacker, card.swing.source, question.shape, manner));
      return !damage && attacker && host().asksForFigures ? undefined : { damage: damage ?? { parts: [] } };
    }
    case "draw":
      return { text: await drawText(question.uuid) };
    default:
      return undefined;
  }
}

/** Whether a question's dice roll with no click: in automatic mode, and where their roller may not see the card. */
export function rollsItself(card: Card, entry: Entry, question: Question): boolean {
  if (host().asksForFigures && (question.ask === "save" || question.ask === "strike")) return false;
  const audience = audienceFor(card, entry);
  const hasButton = (user: User): boolean => canSee(audience, user) && mayAnswer(user, card, entry, question);
  const unseen = game.user.isGM ? !game.users.some(hasButton) : !canSee(audience);
  return isRolled(question) && (card.rules.automatic || unseen);
}

/** Rolls on from where an entry stands for as long as `goesOn` and this user's rights allow, on a card of one's own. */
export async function rollAhead(card: Card, entry: Entry, goesOn: (question: Question) => boolean): Promise<Answers> {
  const answers: Answers = {};
  for (;;) {
    const { question } = derive(card, entry);
    if (!question || !isRolled(question) || !mayAnswer(game.user, card, entry, question)) return answers;
    const itself = rollsItself(card, entry, question);
    const answer = (itself || goesOn(question)) && (await rollFor(card, entry, question, !itself));
    if (!answer) return answers;
    recordAnswer(card, entry, question.key, answer);
    answers[question.key] = answer;
  }
}

export const isMinor = (question: Question): boolean => question.ask === "roll" && question.minor === true;
