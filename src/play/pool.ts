import { read } from "../foundry/documents";
import { sundered } from "../rules/sundered";
import type { Draft } from "./draft";
import { LEDGER, ledgerOf } from "./ledger";
import { optionsFor } from "./rulebook";
import { effectsOn, sizedTraits, traitsOf } from "./running";

const SPENT = `${LEDGER}.poolSpent`;

/** The sheet's own resource, where the GM has named one and this creature has it. */
function resourceOn(actor: Actor): string | undefined {
  const path = String(optionsFor(sundered).poolResource);
  return path && typeof read(actor, path) === "number" ? path : undefined;
}

export function poolSize(actor: Actor): number {
  const own = resourceOn(actor)?.replace(/value$/, "max");
  return (own?.endsWith("max") && read<number>(actor, own)) || Number(optionsFor(sundered).poolSize);
}

/** The Source Dice that a creature has left. */
export function poolOf(actor: Actor, draft?: Draft): number {
  const resource = resourceOn(actor);
  if (resource) return draft?.get(resource) ?? read<number>(actor, resource) ?? 0;
  return Math.max(0, poolSize(actor) - (draft?.get(SPENT) ?? ledgerOf(actor)?.poolSpent ?? 0));
}

export function setPool(draft: Draft, dice: number): void {
  const { actor } = draft;
  const delta = Math.max(0, Math.min(dice, poolSize(actor))) - poolOf(actor, draft);
  const resource = resourceOn(actor);
  draft.add(resource ?? SPENT, resource ? delta : -delta);
}

/** What the pool holds after a refill. */
export function refilledPool(actor: Actor): number {
  const limits = effectsOn(actor).flatMap(({ running }) => traitsOf(sizedTraits(running), "poolLimit"));
  return Math.min(poolSize(actor), ...limits.map(({ amount }) => Number(amount)));
}
