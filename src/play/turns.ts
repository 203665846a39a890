import * as v from "valibot";
import type { NativeDuration } from "../foundry/versions";
import { type Duration, endsOn } from "../rules/durations";
import type { Moment } from "./swing";

export const SECONDS_PER_ROUND = 6;
const SECONDS_PER_DAY = 86400;
const ROUNDS_PER_MINUTE = 10;
/** With no combat to end it, an encounter is over after ten minutes. */
const ENCOUNTER_SECONDS = 600;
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

const UNTIMED: Clock = {
  combat: null,
  round: null,
  combatant: null,
  initiative: null,
  edge: "start",
  time: null,
  firstTick: 0,
};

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
function placeOf(combat: Combat, { combatant, initiative }: Pick<Clock, "combatant" | "initiative">): number {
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

/** Whole rounds until the clock runs out. `combat` may be one that has just been deleted. */
export function roundsLeft(clock: Clock, combat: Combat | undefined = game.combats.get(clock.combat ?? "")): number {
  if (clock.time !== null) return Math.ceil((clock.time - game.time.worldTime) / SECONDS_PER_ROUND);
  if (clock.round === null) return Infinity;
  if (!combat) return 0;
  const ahead = endOf({ ...clock, round: combat.round }, combat) > positionOf(combat);
  return clock.round - combat.round + Number(ahead);
}

export function onWorldTime(rounds: number, lasts: Duration): Clock {
  const seconds = Math.min(
    Math.max(1, rounds) * SECONDS_PER_ROUND,
    endsOn(lasts, "encounter") ? ENCOUNTER_SECONDS : Infinity,
  );
  return { ...UNTIMED, time: Number.isFinite(seconds) ? game.time.worldTime + seconds : null };
}

function roundsIn({ count, unit }: Duration): number {
  if (count === undefined) return Infinity;
  return (
    Number(count) * (unit === "days" ? SECONDS_PER_DAY / SECONDS_PER_ROUND : unit === "minutes" ? ROUNDS_PER_MINUTE : 1)
  );
}

/** The attack's turn, unless the bearer has finished a turn since. */
function countFrom(combat: Combat, bearerPlace: number, attack: Moment | undefined): Moment {
  const now = momentOf(combat)!;
  if (attack?.combat !== combat.id) return now;
  const place = placeOf(combat, attack);
  const bearerTurn = position(attack.round + Number(bearerPlace < place), bearerPlace);
  return position(attack.round, place) <= positionOf(combat) && positionOf(combat) <= bearerTurn ? attack : now;
}

export interface Landing {
  bearer: Actor;
  attacker?: Actor;
  moment?: Moment;
  ticksAtEnd?: boolean;
}

/** The clock of an effect that lands now. */
export function startClock(lasts: Duration, { bearer, attacker, moment, ticksAtEnd }: Landing): Clock {
  const rounds = roundsIn(lasts);
  const combat = combatOf(bearer, moment?.combat);
  if (!combat) return onWorldTime(rounds, lasts);

  const own = combatantOf(combat, bearer)!;
  const ownPlace = combat.turns.indexOf(own);
  const from = countFrom(combat, ownPlace, moment);
  const fromPlace = placeOf(combat, from);
  const stillToCome = ownPlace > fromPlace || (ownPlace === fromPlace && ticksAtEnd);
  const bound = { ...UNTIMED, combat: combat.id, firstTick: from.round + Number(!stillToCome) };
  if (rounds === Infinity) return bound;
  if (lasts.unit === "days") return { ...bound, time: onWorldTime(rounds, lasts).time };
  if (lasts.unit === "roundEnds") return { ...bound, round: from.round + rounds, edge: "round" };

  const whose =
    lasts.unit === "bearerTurns" ? own : lasts.unit === "attackerTurns" ? combatantOf(combat, attacker) : undefined;
  if (whose) {
    const round = from.round + rounds - Number(combat.turns.indexOf(whose) > fromPlace);
    const edge = lasts.unit === "bearerTurns" ? "end" : "start";
    return { ...bound, round, combatant: whose.id, initiative: whose.initiative, edge };
  }
  const edge = from.combatant === own.id || rounds === 0 ? "end" : "start";
  return { ...bound, round: from.round + rounds, combatant: from.combatant, initiative: from.initiative, edge };
}

/** The clock of an effect that joins a combat with what is left of its time. */
export function joinCombat(clock: Clock, lasts: Duration, combat: Combat, bearer: Combatant): Clock {
  const firstTick = combat.round + Number(combat.turns.indexOf(bearer) < (combat.turn ?? 0));
  const bound = { ...UNTIMED, combat: combat.id, firstTick };
  if (lasts.count === undefined) return bound;
  if (lasts.unit === "days") return { ...bound, time: clock.time };
  return { ...bound, round: firstTick + Math.max(1, roundsLeft(clock)) - 1, edge: "round" };
}

export function nativeDuration(clock: Clock): NativeDuration | undefined {
  if (clock.time !== null) return { seconds: Math.max(0, clock.time - game.time.worldTime) };
  const combat = game.combats.get(clock.combat ?? "");
  if (!combat || clock.round === null) return undefined;
  const turn = Math.ceil(placeOf(combat, clock));
  const { combatant, edge } = clock;
  return {
    combat: combat.id,
    round: combat.round,
    turn,
    combatant,
    rounds: Math.max(0, clock.round - combat.round),
    edge,
  };
}
