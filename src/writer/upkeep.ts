import { joinCombat, onWorldTime, roundsLeft } from "../play/clocks";
import { Draft } from "../play/draft";
import { ledgerOf } from "../play/ledger";
import { type Borne, type Running, effectsOn } from "../play/running";
import { combatOf, combatantOf, endOf, isOver, position, positionOf } from "../play/turns";
import { endsOn } from "../rules/durations";
import { isDeathTimer, ticks, ticksAtEnd } from "../rules/traits";
import { EffectBatch } from "./effects";
import { followUp } from "./follow-ups";
import { tick } from "./ticks";

/** An effect with no more than this left does not outlast its combat. */
const SHORT_ROUNDS = 10;

const needsCombat = (running: Running): boolean =>
  running.lasts.count !== undefined || endsOn(running.lasts, "encounter") || ticks(running);

function nextTick(actor: Actor, { id, running }: Borne, combat: Combat): { round: number; at: number } {
  const { clock } = running;
  const last = ledgerOf(actor)?.ticked[id];
  const round = Math.max(clock.firstTick, last?.combat === combat.id ? last.round + 1 : 0);
  const at = position(round, combat.turns.indexOf(combatantOf(combat, actor)!)) + (ticksAtEnd(running) ? 0.25 : 0);
  const inTime = ticksAtEnd(running) ? at <= endOf(clock, combat) : at < endOf(clock, combat);
  return { round, at: ticks(running) && inTime && ledgerOf(actor) ? at : Infinity };
}

/** The combat that an effect counts its rounds in, while its bearer is still in it. */
function combatFor(actor: Actor, { clock }: Running): Combat | undefined {
  const combat = game.combats.get(clock.combat ?? "");
  return combat && combatantOf(combat, actor) ? combat : undefined;
}

/** The first position in a combat at which a creature's effects need anything. */
export function nextDue(actor: Actor, combat: Combat): number {
  const dues = effectsOn(actor).map((borne) => {
    const own = combatFor(actor, borne.running);
    if (!own) return needsCombat(borne.running) ? -Infinity : Infinity;
    return own === combat ? Math.min(endOf(borne.running.clock, combat), nextTick(actor, borne, combat).at) : Infinity;
  });
  return Math.min(...dues);
}

async function tickWhatIsDue(actor: Actor): Promise<void> {
  for (;;) {
    const due = effectsOn(actor).flatMap((borne) => {
      const combat = combatFor(actor, borne.running);
      const next = combat && nextTick(actor, borne, combat);
      return next && next.at <= positionOf(combat) ? [{ borne, combat: combat.id!, ...next }] : [];
    });
    const first = due.toSorted((a, b) => a.at - b.at)[0];
    if (!first) return;
    const { borne, combat, round } = first;
    const note = (draft: Draft): void => draft.put("ticked", borne.id, { combat, round });
    if (borne.effect.disabled) {
      const draft = new Draft(actor);
      note(draft);
      await draft.commit();
    } else await tick(actor, borne, `${combat}.${round}`, note);
  }
}

/** What an effect's clock should be now: the same, another, or nothing if the effect is over. */
function resettle(actor: Actor, running: Running, ended: Combat | undefined): Running["clock"] | undefined {
  const { clock, lasts } = running;
  if (isOver(clock)) return undefined;
  if (combatFor(actor, running) || !needsCombat(running)) return clock;

  const combat = combatOf(actor);
  const left = roundsLeft(clock, clock.combat === ended?.id ? ended : undefined);
  // Its own combat is over, or one that the creature was about to fight.
  const fightOver = clock.combat === null ? ended !== undefined && !combat : !game.combats.has(clock.combat);
  if (fightOver && (endsOn(lasts, "encounter") || (left <= SHORT_ROUNDS && !isDeathTimer(running)))) return undefined;
  const unbound = clock.combat === null ? clock : onWorldTime(left, lasts);
  return combat ? joinCombat(unbound, lasts, combat, combatantOf(combat, actor)!) : unbound;
}

/** Does all that a creature's effects are due: ticks, ends, and moves between a combat's time and the world's. */
export async function keepUp(actor: Actor, ended?: Combat): Promise<void> {
  await tickWhatIsDue(actor);
  const batch = new EffectBatch(actor);
  let joined = false;
  for (const borne of effectsOn(actor)) {
    const clock = resettle(actor, borne.running, ended);
    if (clock === borne.running.clock) continue;
    if (clock) batch.set(borne.id, { ...borne.running, clock });
    else batch.end(borne.id);
    // A worse stage of an effect that the end of the fight cut short never comes.
    if (isOver(borne.running.clock)) await followUp(actor, borne, "expiry", "");
    joined ||= Boolean(clock?.combat);
  }
  await batch.commit();
  if (joined) await tickWhatIsDue(actor);
}
