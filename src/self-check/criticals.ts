import { gmsOnly } from "../foundry/audience";
import { t } from "../foundry/language";
import { host } from "../hosts/host";
import { type Card, type Entry, storedCard } from "../play/card";
import { hpOf } from "../play/creatures";
import { ledgerOf } from "../play/ledger";
import { ask } from "../play/post";
import { progressOf } from "../play/progress";
import type { Request } from "../play/requests";
import { isOn } from "../play/rulebook";
import { effectsOn } from "../play/running";
import { cardIdOf } from "../play/swing";
import { wording } from "../play/wording";
import { rangeOf } from "../rules/amounts";
import type { Occasion } from "../rules/facts";
import { words } from "../rules/fields";
import type { Answer, Question } from "../rules/questions";
import { PRONE, damage, effect, ongoing, rounds } from "../rules/shorthand";
import { type Check, Skipped, expectValue, fail } from "./check";
import { actorFor, endCombat, goToTurn, refFor, startCombat, writerIdle } from "./stage";

const MOST_QUESTIONS = 100;
const [HARM, TICK, ROUNDS] = [2, 1, 2];
const FIXED_RESULT: Occasion = {
  kind: "direct",
  name: words("selfCheck.stage"),
  does: [damage(HARM, "none"), effect(rounds(ROUNDS), ongoing(TICK)), PRONE],
};

function entryOf(cardId: string): { card: Card; entry: Entry } {
  const card = storedCard(cardId);
  const entry = card?.entries[0];
  if (!card || !entry) fail("noCard");
  if (entry.failure) throw new Error(entry.failure.cause);
  return { card, entry };
}

async function request(asked: Request): Promise<void> {
  let complaint = "";
  if (!(await ask(asked, undefined, (text) => (complaint = text)))) throw new Error(complaint);
  await writerIdle();
}

const addressOf = (card: string): { card: string; entry: string; revision: number } => {
  const { id, revision } = entryOf(card).entry;
  return { card, entry: id, revision };
};

/** The lowest roll and the first choice, so that no die is thrown. */
function plainAnswer(question: Question): Answer {
  switch (question.ask) {
    case "roll":
      return { total: rangeOf(question.formula)[0] };
    case "choice":
      return { choice: question.options[0]?.id };
    default:
      return { total: 1, natural: 1, text: "", damage: { parts: [] } };
  }
}

/** Opens a card for the GMs' eyes alone, and answers and approves it until it lands. Resolves to its id. */
async function land(occasion: Occasion): Promise<string> {
  const nonce = foundry.utils.randomID();
  const parties = { attacker: refFor("attacker"), targets: [refFor("target")] };
  const source = { types: ["slashing"], melee: true };
  await request({ type: "byHand", nonce, occasion, ...parties, source, audience: gmsOnly(), manual: true });
  const id = cardIdOf(nonce);
  for (let asked = 0; asked < MOST_QUESTIONS; asked++) {
    const { card, entry } = entryOf(id);
    if (entry.state === "landed") return id;
    if (entry.cancelled) throw new Error(t("card.cancelled"));
    const { question, problem } = progressOf(card, entry);
    if (problem) throw new Error(wording.phrase(problem));
    const answers = question && { [question.key]: plainAnswer(question) };
    await request(answers ? { type: "answer", ...addressOf(id), answers } : { type: "apply", ...addressOf(id) });
  }
  return fail("neverLands");
}

async function undo(card: string): Promise<void> {
  await request({ type: "undo", ...addressOf(card) });
  expectValue(t("selfCheck.what.card"), entryOf(card).entry.state, "undone");
}

const stateOf = (actor: Actor): Record<string, number> => ({
  hp: hpOf(actor),
  effects: effectsOn(actor).length,
  injuries: Object.keys(ledgerOf(actor)?.injuries ?? {}).length,
});

function expectState(expected: Record<string, number>): void {
  const found = stateOf(actorFor("target"));
  for (const [what, value] of Object.entries(expected)) expectValue(t(`selfCheck.what.${what}`), found[what], value);
}

/** Steps that each go on from the last, so that after a failure the rest have nothing to tell. */
function inSequence(steps: Record<string, () => Promise<void>>): Check[] {
  let passed = 0;
  return Object.entries(steps).map(([key, step], index) => ({
    name: t(`selfCheck.check.${key}`),
    async run() {
      if (passed < index) throw new Skipped(t("selfCheck.skipped.earlier"));
      await step();
      passed++;
    },
  }));
}

/** No rule set's tables are sure to hold a result that ticks, and a GM may edit them, so this one is fixed. */
function fixedResult(): Check[] {
  let [card, hp] = ["", 0];
  return inSequence({
    async lands() {
      hp = hpOf(actorFor("target"));
      if (hp <= HARM + TICK * ROUNDS) fail("tooFrail", { hp: HARM + TICK * ROUNDS + 1 });
      await startCombat();
      card = await land(FIXED_RESULT);
      expectState({ hp: hp - HARM, effects: 2 });
      const prone = host().statusId("prone");
      if (prone && !actorFor("target").statuses.has(prone)) fail("statusLost", { id: prone });
    },
    async ticks() {
      for (let round = 1; round <= ROUNDS; round++) {
        if (round > 1) await goToTurn(round, "attacker");
        await goToTurn(round, "target");
        expectState({ hp: hp - HARM - TICK * round, effects: 2 });
      }
    },
    async expires() {
      await goToTurn(ROUNDS + 1, "attacker");
      await goToTurn(ROUNDS + 1, "target");
      expectState({ hp: hp - HARM - TICK * ROUNDS, effects: 1 });
    },
    async undone() {
      await undo(card);
      expectState({ hp, effects: 0 });
      await endCombat();
    },
  });
}

function liveCritical(): Check {
  return {
    name: t("selfCheck.check.critical"),
    async run() {
      if (!isOn()) throw new Skipped(t("selfCheck.skipped.off"));
      const before = stateOf(actorFor("target"));
      await undo(await land({ kind: "attack", forced: true }));
      expectState(before);
    },
  };
}

export const criticalChecks = (): Check[] => [...fixedResult(), liveCritical()];
