import { owns, stableId } from "../foundry/documents";
import { actorOf } from "../play/creatures";
import { Draft } from "../play/draft";
import { surchargeOf } from "../play/events";
import { knownSwing } from "../play/opening";
import { poolOf, setPool } from "../play/pool";
import { insist } from "../play/refusal";
import type { RequestOf } from "../play/requests";
import { effectsOn } from "../play/running";
import { startClock } from "../play/turns";
import { sumOf } from "../rules/amounts";
import { endsOn } from "../rules/durations";
import { EffectBatch } from "./effects";
import { followUp } from "./follow-ups";

export async function handleEvent(
  { creature, event, effects, swing: swingId }: RequestOf<"event">,
  sender: User,
): Promise<void> {
  const actor = actorOf(creature);
  if (!actor) return;
  const swing = swingId === undefined ? undefined : knownSwing(swingId);
  const struck = event === "nextAttacked" && swing?.targets.some((target) => actorOf(target) === actor);
  insist(owns(sender, struck ? actorOf(swing?.attacker) : actor));
  const named = effectsOn(actor).filter(({ id }) => effects.includes(id));

  const surcharge = sumOf(named.map((borne) => surchargeOf(borne, event)));
  if (surcharge) {
    const [draft, id] = [new Draft(actor), stableId(event, swingId)];
    if (!draft.ledger.receipts[id]) draft.record(id, {}, () => setPool(draft, poolOf(actor, draft) - surcharge));
    await draft.commit();
  }
  const batch = new EffectBatch(actor);
  for (const borne of named.filter(({ running }) => endsOn(running.lasts, event))) {
    const { id, running } = borne;
    if (event === "nextSpell" && swing) await followUp(actor, borne, "spell", swing.id, swing.source);
    // The whole Attack action is lost, however many attacks it holds, so the block stays for the turn.
    const restOfTurn = event === "nextAttackAction" ? startClock({ count: 0 }, { bearer: actor }) : undefined;
    if (restOfTurn?.combat) batch.set(id, { ...running, lasts: { count: 0 }, clock: restOfTurn });
    else if (event !== "nextAttacked") batch.end(id);
    else if (swing?.attacker)
      batch.set(id, { ...running, spentBy: [...new Set([...(running.spentBy ?? []), swing.attacker.uuid])] });
  }
  await batch.commit();
}
