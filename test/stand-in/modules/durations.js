const SHORT_SECONDS = 60;
const ROUND = 6;

const actorsIn = (combat) => combat.combatants.contents.flatMap(({ actor }) => actor ?? []);

/** Runs `convert` over a creature's effects on the active GM, as it joins and leaves a combat. */
function onJoinAndLeave({ game, Hooks }, join, leave) {
  const over = (convert) => async (actors, combat) => {
    if (!game.user.isActiveGM) return;
    for (const actor of actors) {
      for (const effect of actor.effects.contents) if (actor.effects.has(effect.id)) await convert(effect, combat);
    }
  };
  Hooks.on("createCombatant", ({ actor, parent }) => over(join)([actor], parent));
  Hooks.on("combatStart", (combat) => over(join)(actorsIn(combat), combat));
  Hooks.on("deleteCombatant", ({ actor }) => over(leave)([actor]));
  Hooks.on("deleteCombat", (combat) => over(leave)(actorsIn(combat), combat));
}

/** Times Up, for Foundry 13 (its module/handleUpdates.js). It deletes an effect whose own duration has run out. */
export function timesUp() {
  function install(globals) {
    const { game, Hooks } = globals;
    const toRounds = async (effect, { round, turn }) => {
      const { seconds, remaining } = effect.duration;
      if (!seconds || seconds > SHORT_SECONDS || effect.disabled) return;
      const rounds = Math.floor(remaining / ROUND);
      const duration = { rounds, turns: rounds ? 0 : 1, startRound: round, startTurn: turn, seconds: null };
      await effect.update({ duration, "flags.times-up.durationSeconds": seconds });
    };
    const toSeconds = async (effect) => {
      if (effect.duration.type !== "turns") return;
      const seconds = Math.floor(effect.duration.remaining) * ROUND;
      await effect.update(
        seconds > 0
          ? { duration: { seconds, startTime: game.time.worldTime } }
          : { duration: { seconds }, disabled: true },
      );
    };
    onJoinAndLeave(globals, toRounds, toSeconds);

    function hasRunOut({ duration: { seconds, remaining, rounds, turns, startRound, startTurn } }, combat) {
      if (seconds) return remaining <= 0;
      if (!combat || !(rounds || turns)) return false;
      const size = combat.turns.length;
      const [now, start] = [combat.round * size + combat.turn, startRound * size + Math.min(startTurn, size - 1)];
      return now > start && now >= start + rounds * size + turns;
    }
    const expire = async (actors, combat) => {
      for (const actor of game.user.isActiveGM ? actors : []) {
        for (const effect of actor.effects.contents) {
          if (actor.effects.has(effect.id) && hasRunOut(effect, combat)) await effect.delete();
        }
      }
    };
    Hooks.on("updateCombat", (combat) => expire(actorsIn(combat), combat));
    Hooks.on("updateWorldTime", () =>
      expire(game.scenes.contents.flatMap(({ tokens }) => tokens.map(({ actor }) => actor))),
    );
  }
  return { manifest: { id: "times-up", version: "13.0.0" }, install };
}

/** dae.js#reconcileActorStatuses: each status that an effect lists is mirrored by the system's own effect for it. */
function mirrorStatuses({ game, Hooks, CONFIG }) {
  const stockOf = (effect) => CONFIG.statusEffects.find(({ _id }) => _id === effect.id);
  async function reconcile(actor) {
    const listed = (effect) => [...effect.statuses].filter((id) => id !== stockOf(effect)?.id);
    const expected = new Set(actor.effects.filter(({ active }) => active).flatMap(listed));
    for (const { id, _id } of CONFIG.statusEffects.filter((status) => status._id)) {
      const mirror = actor.effects.get(_id);
      if (mirror?.flags.dae?.autoCreated && !expected.has(id)) await mirror.delete();
      if (mirror || !expected.has(id)) continue;
      const data = (await CONFIG.ActiveEffect.documentClass.fromStatusEffect(id)).toObject();
      await actor.createEmbeddedDocuments("ActiveEffect", [{ ...data, flags: { dae: { autoCreated: true } } }], {
        keepId: true,
      });
    }
  }
  let queue = Promise.resolve();
  for (const change of ["create", "update", "delete"]) {
    Hooks.on(`${change}ActiveEffect`, ({ parent }, ...rest) => {
      if (rest.at(-1) === game.user.id) queue = queue.then(() => reconcile(parent));
    });
  }
}

/**
 * DAE (tposney/dae, src/module/dae.ts): it replaces or counts an effect only if `flags.dae.stackable` asks.
 * On Foundry 14 it also does what Times Up did. `expireOnCombatEnd` is its setting `expireRoundEffectsOnCombatEnd`.
 */
export function dae({ expireOnCombatEnd = false } = {}) {
  function install(globals) {
    const { game, Hooks } = globals;
    Hooks.on("preCreateActiveEffect", (effect) => {
      const { stackable, specialDuration = [] } = effect.flags.dae ?? {};
      const twins = effect.parent.effects.filter(({ name }) => stackable === "noneNameOnly" && name === effect.name);
      for (const twin of twins) void twin.delete({ existing: "effect-stacking" });
      effect.updateSource({ "flags.dae.specialDuration": specialDuration });
    });
    mirrorStatuses(globals);
    if (game.release.generation < 14) return;

    const toRounds = async (effect, { round, turn }) => {
      const { units, value, remaining } = effect.duration;
      if (units !== "seconds" || (value ?? Infinity) > SHORT_SECONDS || effect.disabled) return;
      const rounds = Math.floor(remaining / ROUND);
      const duration = { value: rounds || 1, units: rounds ? "rounds" : "turns" };
      await effect.update({ duration, start: { round, turn }, "flags.times-up.durationSeconds": value });
    };
    const toSeconds = async (effect) => {
      const { units, expiry, remaining } = effect.duration;
      if (expireOnCombatEnd && /^(round|turn)/.test(expiry)) {
        return effect.delete({ "expiry-reason": "dae:expired:combat-end-rounds" });
      }
      if (!["rounds", "turns"].includes(units)) return undefined;
      const duration = { value: Math.max(0, Math.floor(remaining)) * ROUND, units: "seconds" };
      return effect.update(
        duration.value ? { duration, "start.time": game.time.worldTime } : { duration, disabled: true },
      );
    };
    onJoinAndLeave(globals, toRounds, toSeconds);
  }
  return { manifest: { id: "dae", version: "14.0.0" }, install };
}
