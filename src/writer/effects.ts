import { type Data, FLAGS, createOn, on, read } from "../foundry/documents";
import { removal, statusEffect } from "../foundry/versions";
import { host } from "../hosts/host";
import { isDead } from "../play/creatures";
import { type Borne, type Running, type Share, borne, effectsOn, isOurs, traitsOf } from "../play/running";
import type { Duration } from "../rules/durations";
import { effectData } from "./effect-data";

/** By then a write that was never heard of again has failed. */
const IN_FLIGHT_MS = 5000;

/** Gathers changes to one actor's effects into at most one write of each kind. */
export class EffectBatch {
  private readonly wanted = new Map<string, Running | undefined>();

  constructor(readonly actor: Actor) {}

  /** The effect as it will be. */
  get(id: string): Running | undefined {
    return this.wanted.has(id) ? this.wanted.get(id) : borne(this.actor.effects.get(id))?.running;
  }

  set(id: string, running: Running): void {
    this.wanted.set(id, running);
  }

  end(id: string): void {
    this.wanted.set(id, undefined);
  }

  /** Takes shares out of every effect. One that is left with none ends, and a restart is wound back. */
  withdraw(leaves: (share: Share, running: Running) => boolean): void {
    for (const { id, running } of effectsOn(this.actor)) {
      const shares = running.shares.filter((share) => !leaves(share, running));
      if (shares.length === running.shares.length) continue;
      const kept = running.shares.findLastIndex((share) => shares.includes(share));
      if (shares.length) this.set(id, { ...running, ...running.shares[kept + 1]?.before, shares });
      else this.end(id);
    }
  }

  async commit(): Promise<void> {
    const { actor } = this;
    const [created, updated, ended]: [Data[], Data[], string[]] = [[], [], []];
    for (const [id, running] of this.wanted) {
      if (!running) ended.push(id);
      else if (actor.effects.has(id)) {
        updated.push({ ...effectData(id, running, actor), ...staleDuration(actor, id, running) });
      } else created.push({ ...(running.stock && (await stockData(running))), ...effectData(id, running, actor) });
    }
    await createOn(
      actor,
      "ActiveEffect",
      created.filter(({ _id }) => !actor.effects.has(_id as string)),
    );
    const present = updated.filter(({ _id }) => isStaying(actor, _id as string));
    if (present.length) await actor.updateEmbeddedDocuments("ActiveEffect", present as never);
    await removeEffects(actor, ended);
    this.wanted.clear();
  }
}

/** An update merges objects, so what the old duration had and the new one lacks has to be removed by name. */
function staleDuration(actor: Actor, id: string, { lasts }: Running): Data {
  const stored = borne(actor.effects.get(id))?.running.lasts ?? {};
  const stale = Object.keys(stored).filter((key) => lasts[key as keyof Duration] === undefined);
  return Object.fromEntries(stale.flatMap((key) => Object.entries(removal(`${FLAGS}.running.lasts`, key))));
}

async function stockData({ traits }: Running): Promise<Data> {
  const id = host().statusId(traitsOf(traits, "status")[0]!.status)!;
  return (await ActiveEffect.implementation.fromStatusEffect(id)).toObject() as unknown as Data;
}

export const endEffects = (actor: Actor, effects: Borne[]): Promise<void> =>
  removeEffects(
    actor,
    effects.map(({ id }) => id),
  );

/** When each effect's creation or deletion left this client, by the effect's uuid. */
const inFlight = { create: new Map<string, number>(), delete: new Map<string, number>() };
const keyOf = (actor: { uuid: string } | null, id: string | null): string => `${actor?.uuid}.${id}`;
const isInFlight = (kind: keyof typeof inFlight, key: string): boolean =>
  Date.now() - (inFlight[kind].get(key) ?? -Infinity) < IN_FLIGHT_MS;
const isStaying = (actor: Actor, id: string): boolean =>
  actor.effects.has(id) && !isInFlight("delete", keyOf(actor, id));

async function removeEffects(actor: Actor, ids: string[]): Promise<void> {
  const present = ids.filter((id) => isStaying(actor, id));
  try {
    if (present.length) await actor.deleteEmbeddedDocuments("ActiveEffect", present);
  } finally {
    for (const id of present) inFlight.delete.delete(keyOf(actor, id));
  }
}

export async function setDead(actor: Actor, dead: boolean): Promise<void> {
  const status = statusEffect(host().statusId("dead"));
  if (!status || isDead(actor) === dead) return;
  try {
    await actor.toggleStatusEffect(status.id, { active: dead, overlay: true });
  } catch (error) {
    inFlight[dead ? "create" : "delete"].delete(keyOf(actor, status._id ?? null));
    throw error;
  }
}

/**
 * Core and the game system expire effects and mark the dead from the same client as we do, at the same
 * moment. Foundry shows an error for the second of two such writes, so it is dropped before it leaves.
 */
export function guardAgainstTwins(): void {
  const isShared = (effect: ActiveEffect): boolean =>
    isOurs(effect) || effect.statuses.has(host().statusId("dead") ?? "");
  const key = (effect: ActiveEffect): string => keyOf(effect.parent, effect.id);
  const admit = (kind: keyof typeof inFlight, effect: ActiveEffect): boolean => {
    if (isInFlight(kind, key(effect))) return false;
    inFlight[kind].set(key(effect), Date.now());
    return true;
  };
  on("preCreateActiveEffect", (effect: ActiveEffect) => {
    return !effect.id || !isShared(effect) || isOurs(effect) || admit("create", effect);
  });
  on("preUpdateActiveEffect", (effect: ActiveEffect, changes: Data) => {
    // Foundry 14 would mark ours as expired just as we delete them, and its write may arrive second.
    const expires = read(changes, "duration.expired") === true && isOurs(effect);
    return !expires && !isInFlight("delete", key(effect));
  });
  on("preDeleteActiveEffect", (effect: ActiveEffect) => !isShared(effect) || admit("delete", effect));
  on("createActiveEffect", (effect: ActiveEffect) => void inFlight.create.delete(key(effect)));
  on("deleteActiveEffect", (effect: ActiveEffect) => void inFlight.delete.delete(key(effect)));
}
