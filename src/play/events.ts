import { owns, stableId } from "../foundry/documents";
import { sumOf } from "../rules/amounts";
import { type GameEvent, endsOn } from "../rules/durations";
import type { Stat, Trait, TraitOf } from "../rules/vocabulary";
import { actorOf, refOf } from "./creatures";
import { Draft } from "./draft";
import { EffectBatch } from "./effects";
import { followUp } from "./follow-ups";
import { knownSwing } from "./opening";
import { poolOf, setPool } from "./pool";
import { pending, tell } from "./post";
import { type RequestOf, insist } from "./requests";
import { type Borne, type Running, effectsOn, sizedTraits, traitsOf } from "./running";
import { isOver, startClock } from "./turns";

const SURCHARGES: Partial<Record<GameEvent, Stat>> = { nextAction: "actionCost", nextSpell: "spellCost" };

/** Whether this client has already told the writer that an effect is used up. */
function isSpent(actor: Actor, { id, running }: Borne): boolean {
  return pending().some(({ request }) => {
    if (request.type !== "event" || request.event === "nextAttacked" || request.event === "nextAttackAction")
      return false;
    return request.effects.includes(id) && endsOn(running.lasts, request.event) && actorOf(request.creature) === actor;
  });
}

/** The effects that bear on a creature now, even where the writer is late in ending some. */
export const inForce = (actor: Actor | undefined): Borne[] =>
  actor
    ? effectsOn(actor).filter(
        (borne) => !borne.effect.disabled && !isOver(borne.running.clock) && !isSpent(actor, borne),
      )
    : [];

export function traitsOn<Kind extends Trait["kind"]>(
  actor: Actor | undefined,
  kind: Kind,
): (TraitOf<Kind> & { from: Running })[] {
  return inForce(actor).flatMap(({ running }) =>
    traitsOf(sizedTraits(running), kind).map((trait) => ({ ...trait, from: running })),
  );
}

export const modifierOn = (
  actor: Actor | undefined,
  stat: Stat,
  applies: (from: Running) => boolean = () => true,
): number =>
  sumOf(
    traitsOn(actor, "modifier").flatMap((trait) =>
      trait.stat === stat && applies(trait.from) ? Number(trait.amount) : [],
    ),
  );

/** A multiplier, such as 0.5 for halved healing. */
export const scaleOn = (actor: Actor | undefined, stat: TraitOf<"scale">["stat"]): number =>
  Math.min(1, ...traitsOn(actor, "scale").flatMap((trait) => (trait.stat === stat ? trait.percent / 100 : [])));

const surchargeOf = ({ running }: Borne, event: GameEvent): number =>
  sumOf(
    traitsOf(sizedTraits(running), "modifier").flatMap(({ stat, amount }) =>
      stat === SURCHARGES[event] ? Number(amount) : [],
    ),
  );

/** Tells the writer that something happened to a creature, if any of its effects waits for that. */
export function report(
  actor: Actor,
  event: GameEvent,
  { swing, matters = () => true }: { swing?: string; matters?: (borne: Borne) => boolean } = {},
): void {
  const waiting = inForce(actor).filter(
    (borne) => (endsOn(borne.running.lasts, event) || surchargeOf(borne, event) !== 0) && matters(borne),
  );
  if (waiting.length)
    tell({ type: "event", creature: refOf(actor), event, effects: waiting.map(({ id }) => id), swing });
}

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
