import { sumOf } from "../rules/amounts";
import { type GameEvent, endsOn } from "../rules/durations";
import { traitsOf } from "../rules/traits";
import type { Stat, Trait, TraitOf } from "../rules/vocabulary";
import { pending } from "./card-view";
import { actorOf, refOf } from "./creatures";
import { tell } from "./post";
import { type Borne, type Running, effectsOn, sizedTraits } from "./running";
import { isOver } from "./turns";

const SURCHARGES: Partial<Record<GameEvent, Stat>> = { nextAction: "actionCost", nextSpell: "spellCost" };

/** Whether this client has already told the writer that an effect is used up. */
function isSpent(actor: Actor, { id, running }: Borne): boolean {
  return pending().some(({ request }) => {
    if (request.type !== "event" || request.event === "nextAttacked" || request.event === "nextAttackAction") {
      return false;
    }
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

/** A trait, with the effect that it is part of. */
export type Bearing<Kind extends Trait["kind"]> = TraitOf<Kind> & { from: Running; effect: ActiveEffect };

export function traitsOn<Kind extends Trait["kind"]>(actor: Actor | undefined, kind: Kind): Bearing<Kind>[] {
  return inForce(actor).flatMap(({ running, effect }) =>
    traitsOf(sizedTraits(running), kind).map((trait) => ({ ...trait, from: running, effect })),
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

export const surchargeOf = ({ running }: Borne, event: GameEvent): number =>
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
  if (waiting.length) {
    tell({ type: "event", creature: refOf(actor), event, effects: waiting.map(({ id }) => id), swing });
  }
}
