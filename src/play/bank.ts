import { stableId } from "../foundry/documents";
import { host } from "../hosts/host";
import { sumOf } from "../rules/amounts";
import { type Card, openCards, storedCard } from "./card";
import { actorOf, refOf } from "./creatures";
import { Draft } from "./draft";
import { LEDGER, type Ledger, ledgerOf } from "./ledger";
import { factsOf } from "./progress";
import { recentRollsOf, recentSwing } from "./recent";
import { liveRuleSet, library, ruleSetById } from "./rulebook";
import { type DamageRoll, type Swing, cardIdOf } from "./swing";

const BANK = `${LEDGER}.bank`;

export const bankedId = (rollId: string, target: Actor): string => stableId("banked", rollId, refOf(target).uuid);

const banked = (ledger: Ledger, ids: string[]): number =>
  sumOf(ids.map((id) => ledger.receipts[id]?.deltas[0]?.[1] ?? 0));

/** A hit banks the lesser of the proficiency bonus and the damage dealt, however many rolls that damage came in. */
export async function bankHit(roll: DamageRoll, target: Actor): Promise<void> {
  const card = storedCard(cardIdOf(roll.swing));
  const swing = card?.swing ?? recentSwing(roll.swing);
  const attacker = actorOf(swing?.attacker);
  const ruleSet = card ? ruleSetById(card.rules.ruleSet) : liveRuleSet();
  const dealt = ledgerOf(target)?.receipts[roll.id]?.dealt;
  if (!ruleSet?.offers || !swing?.check?.attack || !attacker || !dealt) return;

  const draft = new Draft(attacker);
  const id = bankedId(roll.id, target);
  if (draft.ledger.receipts[id]) return;
  const already = banked(
    draft.ledger,
    recentRollsOf(swing.id).map((each) => bankedId(each.id, target)),
  );
  const room = (host().vitals(attacker).proficiency ?? 0) - already;
  draft.record(id, { card: cardIdOf(swing.id) }, () => draft.add(BANK, Math.max(0, Math.min(room, dealt))));
  await draft.commit();
}

function promised(card: Card): number {
  const costs = card.entries.map((entry) => {
    const { occasion, state } = entry;
    if (state !== "open" || occasion.kind !== "purchase") return 0;
    const offers = ruleSetById(card.rules.ruleSet)?.offers?.(factsOf(card, entry), library);
    return offers?.find(({ table }) => table.id === occasion.table)?.cost ?? 0;
  });
  return sumOf(costs);
}

/** What a hit may spend: the bank as it was before that hit, less what other hits have been promised. */
export function spendable(swing: Swing): number {
  const attacker = actorOf(swing.attacker);
  const ledger = attacker && ledgerOf(attacker);
  if (!ledger) return 0;
  const targets = swing.targets.flatMap((target) => actorOf(target) ?? []);
  const ownIds = recentRollsOf(swing.id).flatMap((roll) => targets.map((target) => bankedId(roll.id, target)));
  const waiting = openCards().filter((card) => actorOf(card.attacker) === attacker);
  return Math.max(0, ledger.bank - banked(ledger, ownIds) - sumOf(waiting.map(promised)));
}

export function emptyBank(draft: Draft): void {
  draft.add(BANK, -draft.ledger.bank);
}
