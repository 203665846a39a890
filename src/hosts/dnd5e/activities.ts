import { modeFor } from "../../foundry/audience";
import { type Data, MODULE_ID, on, read, write } from "../../foundry/documents";
import { t, unawaited } from "../../foundry/language";
import { report } from "../../play/events";
import { remind } from "../../play/reminders";
import { liveRuleSet, optionsFor } from "../../play/rulebook";
import type { Host, Spending } from "../host";
import { isSpell } from "./actors";
import { isBlocked, takesAnAction } from "./blocks";
import { holdDamageFor } from "./damage-rolls";
import { activityOf, isUsageCard } from "./messages";
import { checkOf, swingOf } from "./swings";
import { type Activity, diceClasses } from "./types";

const BASE_DC = 10;
const REFUNDED = `flags.${MODULE_ID}.refunded`;

/** Spells that remove conditions, by dnd5e's identifier, and whether each also heals one of Ohr's injuries. */
const CURES: Record<string, boolean> = {
  "greater-restoration": true,
  "lesser-restoration": false,
  heal: false,
  "mass-heal": false,
  "power-word-heal": false,
  regenerate: false,
};

/** dnd5e has no spellcasting check, so this is the spell attack bonus against 10 + the spell's level. */
async function rollCastingCheck(activity: Activity, actor: Actor, usage: string): Promise<void> {
  const swing = swingOf(usage);
  if (!swing) return;
  const modifier = read<number>(actor, `system.abilities.${read<string>(activity, "spellcastingAbility")}.mod`) ?? 0;
  const dc = BASE_DC + (swing.source.spellLevel ?? 0);
  const { D20Roll } = diceClasses();
  const roll = new D20Roll(
    `1d20 + ${modifier + (swing.source.proficiency ?? 0)}`,
    {},
    { target: dc, criticalSuccess: 20, criticalFailure: 1, rollMode: modeFor(swing.audience) },
  );
  await roll.evaluate();
  const flags = { [MODULE_ID]: { swing: { ...swing, check: { ...checkOf(roll, actor), dc, missChance: undefined } } } };
  await D20Roll.toMessage([roll], {
    speaker: game.messages.get(usage)?.speaker,
    flavor: t("ruleSet.unbound.castingCheck", { dc }),
    flags,
  });
}

function afterUse(activity: Activity, _usage: Data, { message }: { message?: ChatMessage }): void {
  const { actor, item } = activity;
  const swing = message?.id ?? undefined;
  if (!actor || !swing) return;
  if (takesAnAction(activity) || activity.type === "attack") report(actor, "nextAction", { swing });
  if (!isSpell(item)) return;
  remind(actor, "spell");
  report(actor, "nextSpell", { swing });
  const ruleSet = liveRuleSet();
  if (ruleSet.checksCasting?.(optionsFor(ruleSet)))
    unawaited(holdDamageFor(swing, rollCastingCheck(activity, actor, swing)));
}

interface Deltas {
  actor?: { keyPath: string; delta: number }[];
  item?: Record<string, Deltas["actor"]>;
}

export function costOf(usage: string): Spending[] {
  const deltas = read<Deltas>(game.messages.get(usage), "system.deltas");
  const spent = (list: Deltas["actor"] = [], item?: string): Spending[] =>
    list.map(({ keyPath, delta }) => ({ item, path: keyPath, delta }));
  return [...spent(deltas?.actor), ...Object.entries(deltas?.item ?? {}).flatMap(([item, list]) => spent(list, item))];
}

/** Moves the cost out of the card's own Refund button's reach, or back. Only the result that refunded it, `by`, can. */
export async function markRefunded(usage: string, refunded: boolean, by?: string): Promise<void> {
  const message = game.messages.get(usage);
  const [from, to] = refunded ? ["system.deltas", REFUNDED] : [REFUNDED, "system.deltas"];
  const deltas = read(message?.toObject(), from);
  if (!message || !deltas || (!refunded && read(message, `${REFUNDED}By`) !== by)) return;
  await write(message, { [to]: deltas, [from]: null, [`${REFUNDED}By`]: by });
}

export const cureOf: Host["cureOf"] = (usage) => {
  const message = game.messages.get(usage);
  const item = isUsageCard(message) ? activityOf(message)?.item : undefined;
  const identifier = read<string>(item, "identifier") ?? read<string>(item, "system.identifier") ?? "";
  const swing = Object.hasOwn(CURES, identifier) ? swingOf(usage) : undefined;
  return swing && { injuries: CURES[identifier]!, swing };
};

export const effectsFrom: Host["effectsFrom"] = (actor, { item }) =>
  actor.effects.filter((effect) => {
    // An effect of a spell that needs concentration names the caster's concentration, which names the item.
    const origin =
      read<string>(effect._source, "system.origin.activity") ?? read<string>(effect._source, "origin") ?? "";
    const behind = origin ? read<string>(fromUuidSync(origin as never, { strict: false }), "_source.origin") : "";
    return item !== undefined && `${origin}.${behind}.`.includes(`Item.${item.id}.`);
  });

export function watchActivities(): void {
  on("dnd5e.preUseActivity", (activity: Activity, usage: Data, dialog: Data) => {
    const own = (): Activity | undefined =>
      read<Map<string, Activity>>(activity.actor?.items.get(activity.item.id!), "system.activities")?.get(activity.id);
    return !isBlocked(activity, "use", async () => own()?.use(usage, dialog));
  });
  on("dnd5e.postUseActivity", afterUse);
}
