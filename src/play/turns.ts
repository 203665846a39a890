import * as v from "valibot";
import type { Moment } from "./swing";

const TURNS_PER_ROUND = 10000;

/** When an effect ends and first ticks. No field is optional, so that an update replaces all of it. */
export const ClockSchema = v.object({
  combat: v.nullable(v.string()),
  /** It ends at this `edge` of this combatant's turn in this round. */
  round: v.nullable(v.number()),
  combatant: v.nullable(v.string()),
  initiative: v.nullable(v.number()),
  edge: v.picklist(["start", "end", "round"]),
  /** It ends at this world time. */
  time: v.nullable(v.number()),
  firstTick: v.number(),
});
export type Clock = v.InferOutput<typeof ClockSchema>;

/** Turns in one line, so that earlier is less. */
export const position = (round: number, turn: number): number => round * TURNS_PER_ROUND + turn;
export const positionOf = (combat: Combat): number => position(combat.round, combat.turn ?? -1);

export const combatantOf = (combat: Combat, actor: Actor | undefined): Combatant | undefined =>
  actor && combat.turns.find((combatant) => combatant.actor === actor);

/** The running combat that a creature is in. */
export function combatOf(actor: Actor | undefined, preferred?: string | null): Combat | undefined {
  const running = game.combats.filter((combat) => combat.started && combatantOf(combat, actor) !== undefined);
  return running.find(({ id }) => id === preferred) ?? running.find(({ active }) => active) ?? running[0];
}

export function momentOf(combat: Combat | undefined): Moment | undefined {
  const { id = null, initiative = null } = combat?.combatant ?? {};
  return combat && { combat: combat.id!, round: combat.round, combatant: id, initiative };
}

export function isNow(moment: Moment | undefined): boolean {
  const now = momentOf(game.combats.get(moment?.combat ?? ""));
  return now?.round === moment?.round && now?.combatant === moment?.combatant;
}

/** A combatant's place in the order. One that has left stands half a place before whoever followed it. */
export function placeOf(combat: Combat, { combatant, initiative }: Pick<Clock, "combatant" | "initiative">): number {
  const own = combat.turns.findIndex(({ id }) => id === combatant);
  if (own >= 0) return own;
  const next = combat.turns.findIndex((each) => (each.initiative ?? -Infinity) < (initiative ?? Infinity));
  return (next < 0 ? combat.turns.length : next) - 0.5;
}

/** The first position at which the clock has run out. */
export function endOf(clock: Clock, combat: Combat): number {
  if (clock.round === null) return Infinity;
  if (clock.edge === "round") return position(clock.round + 1, -1);
  return position(clock.round, placeOf(combat, clock)) + (clock.edge === "end" ? 0.25 : 0);
}

export function isOver(clock: Clock): boolean {
  if (clock.time !== null) return game.time.worldTime >= clock.time;
  const combat = game.combats.get(clock.combat ?? "");
  return combat !== undefined && positionOf(combat) >= endOf(clock, combat);
}
