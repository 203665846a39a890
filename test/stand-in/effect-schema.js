// The two shapes of ActiveEffect: DCC docs V14.md, #13740, Crucible active-effect.mjs.
import { deepClone } from "./utils.js";

export const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const DURATION_13 = ["rounds", "turns", "seconds", "combat", "startRound", "startTurn", "startTime"];
const START = ["combat", "combatant", "initiative", "round", "turn", "time"];
export const SECONDS_PER_UNIT = { seconds: 1, minutes: 60, hours: 3600, days: 86400, months: 2592000, years: 31536000 };

const nulls = (keys) => Object.fromEntries(keys.map((key) => [key, null]));

export const effectFields = (generation) =>
  generation < 14
    ? { changes: [], duration: nulls(DURATION_13) }
    : {
        system: { changes: [] },
        duration: { value: null, units: "seconds", expiry: null, expired: false },
        start: null,
        showIcon: 1,
      };

export function migrateEffect({ changes = [], duration = {}, ...data }) {
  const units = ["seconds", "rounds", "turns"].find((unit) => duration[unit]);
  const migrated = changes.map(({ mode = 2, ...change }) => ({ ...change, type: CHANGE_TYPES[mode] }));
  return {
    ...deepClone(data),
    system: { ...data.system, changes: migrated },
    duration: units ? { value: duration[units], units } : {},
  };
}

/** Fills in the defaults of an effect's source, and throws on what its generation would not store. */
export function checkEffect(effect, generation) {
  const demand = (condition, problem) => {
    if (!condition) throw new Error(`ActiveEffect validation errors on Foundry ${generation}: ${problem}`);
  };
  const only = (object, keys, path) =>
    Object.keys(object).forEach((key) => demand(keys.includes(key), `${path}.${key} is not a field`));
  const whole = (value) => value === null || (Number.isInteger(value) && value >= 0);
  const { duration } = effect;
  demand(Array.isArray(effect.statuses), "statuses must be a list");
  if (generation < 14) {
    demand(!("changes" in effect.system), "system.changes is not a field");
    only(duration, DURATION_13, "duration");
    for (const key of ["rounds", "turns", "seconds", "startRound", "startTurn"]) {
      demand(whole(duration[key] ?? null), `duration.${key} must be a whole number`);
    }
    for (const change of effect.changes) {
      only(change, ["key", "mode", "value", "priority"], "changes");
      Object.assign(change, { mode: change.mode ?? 2, value: String(change.value ?? "") });
      change.priority ??= null;
      demand(Number.isInteger(change.mode) && CHANGE_TYPES[change.mode], `${change.mode} is not a change mode`);
    }
    return;
  }
  only(duration, ["value", "units", "expiry", "expired"], "duration");
  only(effect.start ?? {}, START, "start");
  demand(whole(duration.value), "duration.value must be a whole number");
  demand(["rounds", "turns"].includes(duration.units) || duration.units in SECONDS_PER_UNIT, "unknown duration.units");
  demand([0, 1, 2].includes(effect.showIcon), "showIcon must be 0, 1 or 2");
  // #13214 [U]
  demand(!effect.origin || /^(\w*\.)+.*\w{16}$/.test(effect.origin), "origin must be a UUID");
  for (const change of effect.system.changes) {
    only(change, ["key", "type", "value", "priority", "phase"], "system.changes");
    Object.assign(change, { type: change.type ?? "add", phase: change.phase ?? "initial" });
    change.priority ??= null;
    demand(
      [...CHANGE_TYPES, "subtract"].includes(change.type) || /^\w+\.\w+$/.test(change.type),
      `${change.type} is not a change type`,
    );
    demand(["initial", "final"].includes(change.phase), `${change.phase} is not a change phase`);
  }
}
