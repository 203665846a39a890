import { host } from "../hosts/host";
import { banked, bankedId } from "../play/bank";
import { storedCard } from "../play/card";
import { actorOf } from "../play/creatures";
import { Draft } from "../play/draft";
import { LEDGER, ledgerOf } from "../play/ledger";
import { recentRollsOf, recentSwing } from "../play/recent";
import { liveRuleSet, ruleSetById } from "../play/rulebook";
import { type DamageRoll, cardIdOf } from "../play/swing";

const BANK = `${LEDGER}.bank`;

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

export function emptyBank(draft: Draft): void {
  draft.add(BANK, -draft.ledger.bank);
}
