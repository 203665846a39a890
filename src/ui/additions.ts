import { audienceOf } from "../foundry/audience";
import { owns } from "../foundry/documents";
import { t } from "../foundry/language";
import { cureId, injuriesOf, isKnown } from "../play/ailments";
import { spendable } from "../play/bank";
import { actorOf, creatureAt, refOf } from "../play/creatures";
import { inForce } from "../play/events";
import { ledgerOf } from "../play/ledger";
import { blankCard, entryFor, takesPart } from "../play/opening";
import { ask, cardView } from "../play/post";
import { factsOf } from "../play/progress";
import { recentSwings } from "../play/recent";
import { library, liveRuleSet } from "../play/rulebook";
import { effectsOn, traitsOf } from "../play/running";
import { type Ref, type Swing, cardIdOf, slotOf } from "../play/swing";
import { nameOf, wording } from "../play/wording";
import { endsOn } from "../rules/durations";
import { attackHits } from "../rules/replay";
import type { Button } from "./buttons";
import { nameFor } from "./names";
import { redraw } from "./redraw";
import { pressRemedy, remedyButtons } from "./remedies";
import { appendTo } from "./templates";

export function addRemark(content: HTMLElement, text: string): void {
  appendTo(content, "addition", { text });
}

/** The offer to spend the bank sits on the attack's own message, for the attacker's owner, until it attacks again. */
export function addBankOffer(content: HTMLElement, swing: Swing): void {
  const ruleSet = liveRuleSet();
  const attacker = actorOf(swing.attacker);
  if (!ruleSet.offers || !attacker || !owns(game.user, attacker) || !swing.source.types?.length) return;
  const latest = recentSwings().findLast((each) => each.check?.attack && actorOf(each.attacker) === attacker);
  const card = cardView(cardIdOf(swing.id)) ?? blankCard(swing);
  const funds = spendable(swing);
  const buttons = (latest?.id === swing.id ? swing.targets : []).flatMap((target) => {
    const entry = entryFor(card, { kind: "purchase", table: "", row: "" }, target);
    const open = takesPart(card, entry) && !card.entries.some(({ id }) => id === entry.id);
    // Only the GM knows the AC, so a player's offer must not say whether the attack hit.
    if (!open || !attackHits(ruleSet, swing.check!, game.user.isGM ? target.ac : undefined)) return [];
    return ruleSet.offers!(factsOf(card, entry), library)
      .filter(({ cost }) => cost <= funds)
      .map(({ table, row, cost }): Button => {
        const label = t("bank.offer", { name: wording.text(row.name), cost });
        const effect = wording.sentence(row.does);
        const detail =
          swing.targets.length > 1 ? t("card.happened", { name: nameFor(entry.target), what: effect }) : effect;
        return { does: "buy", label, detail, value: JSON.stringify([slotOf(target), table.id, row.id]) };
      });
  });
  const buy = (value: string): Promise<unknown> => {
    const [slot = "", table = "", row = ""] = JSON.parse(value) as string[];
    return ask({ type: "buy", swing: swing.id, slot, table, row });
  };
  if (latest?.id !== swing.id) return;
  const text = t("bank.holds", { amount: ledgerOf(attacker)?.bank ?? 0 });
  appendTo(
    content,
    "addition",
    { text, summary: buttons.length > 0 && t("bank.spend", { amount: funds }), buttons },
    { buy },
  );
}

/** A spell that cures offers, on its own card, each thing that it could cure. */
export function addCures(
  content: HTMLElement,
  usage: string,
  { swing, injuries }: { swing: Swing; injuries: boolean },
): void {
  const patients = (swing.targets.length ? swing.targets : [swing.attacker]).flatMap((ref) => actorOf(ref) ?? []);
  if (!owns(game.user, actorOf(swing.attacker)) || patients.some((actor) => ledgerOf(actor)?.receipts[cureId(usage)]))
    return;
  const buttons = patients.flatMap((actor) => {
    const treatable = effectsOn(actor).filter(({ running }) => endsOn(running.lasts, "treated") && isKnown(running));
    const known = injuries ? injuriesOf(actor).filter(([, injury]) => isKnown(injury)) : [];
    const ailments = [
      ...known.map(([id, { name }]) => [id, wording.text(name)] as const),
      ...treatable.map(({ id, running }) => [id, nameOf(running)] as const),
    ];
    return ailments.map(([id, name]): Button => ({
      does: "cure",
      label: t("button.cure", { name }),
      detail: nameFor(creatureAt(refOf(actor))),
      icon: "fa-hand-holding-medical",
      value: JSON.stringify([refOf(actor), id]),
    }));
  });
  const cure = async (value: string): Promise<void> => {
    const [creature, ailment] = JSON.parse(value) as [Ref, string];
    await ask({ type: "heal", creature, ailment, cure: "spell", usage });
    redraw(usage);
  };
  if (buttons.length) appendTo(content, "addition", { buttons }, { cure });
}

/** An inspiration die is offered on its bearer's d20 rolls. */
export function addBonusDice(content: HTMLElement, actor: Actor | undefined, message: ChatMessage): void {
  const [die] = actor?.isOwner
    ? inForce(actor).filter(({ running }) => traitsOf(running.traits, "bonusDie").length > 0)
    : [];
  if (!actor || !die) return;
  const remedy = async (value: string): Promise<void> => {
    await pressRemedy(value, { total: message.rolls[0]?.total ?? 0, audience: audienceOf(message) });
    redraw(message.id!);
  };
  appendTo(content, "addition", { buttons: remedyButtons(actor, die) }, { remedy });
}
