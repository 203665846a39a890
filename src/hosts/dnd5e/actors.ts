import { read } from "../../foundry/documents";
import type { ItemKind } from "../../rules/vocabulary";
import type { Host, Vitals } from "../host";
import type { Activity } from "./types";

export const PATHS = {
  hp: "system.attributes.hp.value",
  temp: "system.attributes.hp.temp",
  exhaustion: "system.attributes.exhaustion",
  equipped: "system.equipped",
  usesSpent: "system.uses.spent",
  itemHp: "system.hp.value",
};

const MOST_EXHAUSTION = 6;
const MEDIUM = 2;
const DEFAULT_REACH = 5;
const ARMOR_TYPES = ["light", "medium", "heavy"];

export const hasProperty = (item: Item, property: string): boolean =>
  read<Set<string>>(item, "system.properties")?.has(property) ?? false;
export const activitiesOf = (item: Item): Activity[] =>
  read<{ contents: Activity[] }>(item, "system.activities")?.contents ?? [];
export const isSpell = (item: Item): boolean => (item.type as string) === "spell";

const isEquipped = (item: Item): boolean => read(item, PATHS.equipped) === true;
const kindOf = (item: Item): string | undefined => read<string>(item, "system.type.value");
const isArmor = (item: Item): boolean =>
  (item.type as string) === "equipment" && ARMOR_TYPES.includes(kindOf(item) ?? "");
const isShield = (item: Item): boolean => (item.type as string) === "equipment" && kindOf(item) === "shield";
const isWeapon = (item: Item): boolean =>
  (item.type as string) === "weapon" &&
  kindOf(item) !== "natural" &&
  !activitiesOf(item).some((activity) => read(activity, "attack.type.classification") === "unarmed");

export function limit(actor: Actor, path: string): number {
  if (path === PATHS.hp) return read<number>(actor, "system.attributes.hp.effectiveMax") ?? 0;
  if (path === PATHS.exhaustion) return MOST_EXHAUSTION;
  return (path.endsWith(".value") && read<number>(actor, path.replace(/value$/, "max"))) || Infinity;
}

export function vitals(actor: Actor): Vitals {
  return {
    player: (actor.type as string) === "character",
    ac: read<number>(actor, "system.attributes.ac.value"),
    size: read<number>(CONFIG, `DND5E.actorSizes.${read<string>(actor, "system.traits.size")}.numerical`) ?? MEDIUM,
    cr: read<number>(actor, "system.details.cr"),
    legendary: (read<number>(actor, "system.resources.legact.max") ?? 0) > 0,
    proficiency: read<number>(actor, "system.attributes.prof"),
    type: read<string>(actor, "system.details.type.value"),
    caster: actor.items.some(isSpell),
    criticalImmune: actor.items.some((item) => isArmor(item) && isEquipped(item) && hasProperty(item, "ada")),
  };
}

export const isMelee = (activity: Activity, attackMode?: string): boolean =>
  activity.type === "attack" && activity.getActionType(attackMode).startsWith("m");

/** Reach or normal range, in feet. A weapon's activity shows the long range as its own, so the weapon is asked. */
export function rangeOf(activity: Activity, attackMode?: string): number {
  const own = read(activity, "range.override") || !read(activity.item, "system.range");
  const { value, reach, units } =
    read<{ value?: unknown; reach?: number; units?: string }>(own ? activity : activity.item.system, "range") ?? {};
  const length = (isMelee(activity, attackMode) && reach) || Number(value) || reach;
  const feet = read<number>(CONFIG, `DND5E.movementUnits.${units}.conversion`);
  return length && feet ? Math.round(length * feet) : DEFAULT_REACH;
}

export const attacksOf = (actor: Actor): Activity[] =>
  actor.items.contents.flatMap(activitiesOf).filter(({ type }) => type === "attack");

export const reach = (actor: Actor): number =>
  Math.max(
    DEFAULT_REACH,
    ...attacksOf(actor).flatMap((activity) => (isMelee(activity) && !isSpell(activity.item) ? rangeOf(activity) : [])),
  );

const FITS: Record<ItemKind, (item: Item) => boolean> = {
  weapon: isWeapon,
  armor: isArmor,
  held: (item) => isWeapon(item) || isShield(item),
  gear: (item) => isWeapon(item) || ((item.type as string) === "equipment" && kindOf(item) !== "natural"),
};

export const items: Host["items"] = (actor, which, inHand) => {
  const fitting = actor.items.filter(
    (item) => FITS[which](item) && (which === "weapon" && inHand ? item.id === inHand : isEquipped(item)),
  );
  return fitting.map((item) => ({
    item,
    armor: !isWeapon(item),
    hasUses: (read<number>(item, "system.uses.value") ?? 0) > 0,
    hp: read<number>(item, PATHS.itemHp) || undefined,
  }));
};

export const slots: Host["slots"] = (actor) =>
  Object.entries(read<Record<string, { level?: number; max?: number }>>(actor, "system.spells") ?? {}).flatMap(
    ([key, { level, max }]) => (level && max ? [{ path: `system.spells.${key}.value`, level }] : []),
  );

export const canHeal = (actor: Actor): boolean =>
  actor.items.some((item) => isSpell(item) && activitiesOf(item).some(({ type }) => type === "heal"));

export const isImmune = (actor: Actor, status: string): boolean =>
  read<Set<string>>(actor, "system.traits.ci.value")?.has(status) ?? false;

export const isConcentrating = (actor: Actor): boolean =>
  (read<Set<unknown>>(actor, "concentration.effects")?.size ?? 0) > 0;
