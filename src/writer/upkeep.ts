import { host } from "../hosts/host";
import { joinCombat, onWorldTime, roundsLeft } from "../play/clocks";
import { Draft } from "../play/draft";
import { ledgerOf } from "../play/ledger";
import { type Borne, type Running, effectsOn, isDeathTimer, ticks, ticksAtEnd, traitsOf } from "../play/running";
import { combatOf, combatantOf, endOf, isOver, position, positionOf } from "../play/turns";
import { sumOf } from "../rules/amounts";
import { endsOn } from "../rules/durations";
import { EffectBatch } from "./effects";
import { followUp } from "./follow-ups";
import { unmarkBelongings } from "./marks";
import { tick } from "./ticks";
import { UNDOING } from "./undo";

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
    if (borne.effect.disabled) await withDraft(actor, note);
    else await tick(actor, borne, `${combat}.${round}`, note);
  }
}

async function withDraft(actor: Actor, change: (draft: Draft) => void, cause = {}): Promise<void> {
  const draft = new Draft(actor);
  change(draft);
  await draft.commit(cause);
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

/** A rest takes exhaustion off without our effects' knowing, so they shrink to what is left. */
async function shrinkFatigue(actor: Actor): Promise<void> {
  const path = host().paths().exhaustion;
  const draft = new Draft(actor);
  const given = (id: string): number => draft.ledger.receipts[id]?.deltas.find(([each]) => each === path)?.[1] ?? 0;
  const isMagical = ({ running }: Borne): number =>
    Number(traitsOf(running.traits, "fatigue").some(({ magical }) => magical));
  const tiring = effectsOn(actor).filter(({ running }) => traitsOf(running.traits, "fatigue").length > 0);
  const level = path ? draft.get(path) : Infinity;
  let excess = sumOf(tiring.flatMap(({ running }) => running.shares.map(({ id }) => given(id)))) - level;
  if (excess <= 0) return;

  const batch = new EffectBatch(actor);
  for (const { id, running } of tiring.toSorted((a, b) => isMagical(a) - isMagical(b))) {
    const shares = running.shares.flatMap((share) => {
      const lost = Math.min(excess, given(share.id));
      excess -= lost;
      if (lost) draft.record(share.id, {}, () => draft.note(path!, -lost));
      return given(share.id) > 0 ? [{ ...share, size: given(share.id) }] : [];
    });
    if (shares.length) batch.set(id, { ...running, shares });
    else batch.end(id);
  }
  await draft.commit(UNDOING);
  await batch.commit();
}

/** Gives back what lasted only as long as an effect that is now gone, whoever ended it. */
export async function tidy(actor: Actor): Promise<void> {
  if (!ledgerOf(actor)) return;
  await shrinkFatigue(actor);
  // Read from the raw flags, so that an effect which cannot be read still holds what is tied to it.
  const shares = JSON.stringify(actor.effects.map(({ flags }) => flags));
  const isLoose = ({ tiedTo }: { tiedTo?: string }): boolean => tiedTo !== undefined && !shares.includes(tiedTo);
  await unmarkBelongings(actor, isLoose);
  await withDraft(
    actor,
    (draft) => {
      for (const [id, receipt] of Object.entries(draft.ledger.receipts)) {
        if (isLoose(receipt) || (receipt.owed && !host().formOf?.(actor))) draft.reverse(id);
      }
    },
    UNDOING,
  );
}
