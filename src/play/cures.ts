import { flagOf, owns, stableId } from "../foundry/documents";
import { changeSetting, setting } from "../foundry/settings";
import { asWriter, onTakeover } from "../foundry/writer";
import { host } from "../hosts/host";
import { type Remedy, endsOn } from "../rules/durations";
import { ohr } from "../rules/ohr";
import { emptyBank } from "./bank";
import { actorOf, everyActor } from "./creatures";
import { Draft } from "./draft";
import { EffectBatch, endEffects } from "./effects";
import { type Injury, LEDGER, ledgerOf } from "./ledger";
import { type RequestOf, insist } from "./requests";
import { optionsFor } from "./rulebook";
import { type Borne, borne, effectsOn, isDeathTimer } from "./running";
import { SECONDS_PER_ROUND, roundsLeft } from "./turns";

export const SLOTS_PER_INJURY = 2;
const HOUR = 3600;
const WEEK = 7 * 24 * HOUR;
const DAY_MS = 86_400_000;

/** Remedies that take a judgement, and those that take somebody else's hands. */
const GMS_ALONE: readonly Remedy[] = ["treated", "repaired"];
const BY_A_FRIEND: readonly Remedy[] = ["bound", "putOut", "assisted", "stabilized"];

export const usesMondays = (): boolean => optionsFor(ohr).mondays === true;

/** Oldest first. */
export const injuriesOf = (actor: Actor): [id: string, injury: Injury][] =>
  Object.entries(ledgerOf(actor)?.injuries ?? {}).toSorted(([, a], [, b]) => a.at - b.at);

export function mayRemedy(user: User, actor: Actor, remedy: Remedy): boolean {
  if (user.isGM) return true;
  return !GMS_ALONE.includes(remedy) && (owns(user, actor) || (BY_A_FRIEND.includes(remedy) && actor.hasPlayerOwner));
}

export async function handleRemedy(
  { creature, effect, remedy, total }: RequestOf<"remedy">,
  sender: User,
): Promise<void> {
  const actor = actorOf(creature);
  const ailing = borne(actor?.effects.get(effect));
  if (!actor || !ailing) return;
  const { lasts, term, other, shares } = ailing.running;
  insist(mayRemedy(sender, actor, remedy) && endsOn(lasts, remedy));
  const dc = remedy === "bound" ? term?.bindDc : undefined;
  if (dc && (total !== undefined || !sender.isGM)) insist((total ?? 0) >= dc, "firstAidFailed");

  const partner = remedy === "returned" ? actorOf(other) : undefined;
  const isOtherHalf = ({ running }: Borne): boolean =>
    endsOn(running.lasts, remedy) && running.shares[0]?.card === shares[0]?.card;
  if (partner) await endEffects(partner, effectsOn(partner).filter(isOtherHalf));
  await endEffects(actor, [ailing]);
}

/** Ends the injuries' effects, but for what is permanent, and then strikes them from the ledger. */
async function healInjuries(draft: Draft, ids: string[]): Promise<void> {
  const batch = new EffectBatch(draft.actor);
  batch.withdraw(({ injury = "" }, { lasts }) => ids.includes(injury) && !endsOn(lasts, "permanent"));
  await batch.commit();
  for (const id of ids) draft.drop("injuries", id);
  await draft.commit();
}

async function spendSlots(
  { creature, ailment, caster: casterRef, slots = [] }: RequestOf<"heal">,
  sender: User,
): Promise<void> {
  const caster = actorOf(casterRef);
  insist(caster && owns(sender, caster));
  const [draft, id] = [new Draft(caster), stableId(creature.uuid, ailment, "cure")];
  if (draft.ledger.receipts[id]) return;
  const known = host().slots?.(caster) ?? [];
  insist(sender.isGM || host().canHeal?.(caster), "noHealer");
  insist(
    slots.length === SLOTS_PER_INJURY && slots.every((path) => known.some((slot) => slot.path === path)),
    "noSlots",
  );
  draft.record(id, {}, () =>
    insist(
      slots.every((path) => draft.add(path, -1) === -1),
      "noSlots",
    ),
  );
  await draft.commit();
}

/** A spell cures one thing for each time that it is cast. */
export const cureId = (usage: string): string => stableId(usage, "cure");

export async function handleHeal(request: RequestOf<"heal">, sender: User): Promise<void> {
  const { creature, ailment, cure, usage = "" } = request;
  const actor = actorOf(creature);
  const injured = actor && ledgerOf(actor)?.injuries[ailment] !== undefined;
  const ailing =
    actor && effectsOn(actor).find(({ id, running }) => id === ailment && endsOn(running.lasts, "treated"));
  if (!actor || !(injured || ailing)) return;

  if (cure === "slots") await spendSlots(request, sender);
  const draft = new Draft(actor);
  if (cure === "spell") {
    const spell = host().cureOf?.(usage);
    insist(spell && (spell.injuries || !injured) && owns(sender, actorOf(spell.swing.attacker)));
    const patients = [...spell.swing.targets, spell.swing.attacker].flatMap((ref) => actorOf(ref) ?? []);
    insist(patients.includes(actor));
    insist(!patients.some((each) => ledgerOf(each)?.receipts[cureId(usage)]), "cureUsed");
    draft.record(cureId(usage), { card: usage }, () => undefined);
  } else if (cure !== "slots") insist(sender.isGM);
  if (cure === "rest") draft.set(`${LEDGER}.restedAt`, game.time.worldTime);
  if (ailing) await endEffects(actor, [ailing]);
  await healInjuries(draft, injured ? [ailment] : []);
}

/** A rest ends what waits for one, and what would have run out meanwhile even if the world's clock stood still. */
export async function handleRest({ creature, long }: RequestOf<"rested">, sender: User): Promise<void> {
  const actor = actorOf(creature);
  if (!actor) return;
  insist(owns(sender, actor));
  const rounds = ((long ? 8 : 1) * HOUR) / SECONDS_PER_ROUND;
  const isRestedOff = ({ running }: Borne): boolean =>
    (["shortRest", "encounter"] as const).some((ending) => endsOn(running.lasts, ending)) ||
    (long === true && endsOn(running.lasts, "longRest")) ||
    (!isDeathTimer(running) && roundsLeft(running.clock) <= rounds);
  await endEffects(actor, effectsOn(actor).filter(isRestedOff));
  if (!long) return;

  const draft = new Draft(actor);
  emptyBank(draft);
  const [oldest] = injuriesOf(actor);
  const weekPassed =
    oldest && game.time.worldTime >= Math.max(oldest[1].time, draft.ledger.restedAt ?? -Infinity) + WEEK;
  const heals = weekPassed && !usesMondays();
  if (heals) draft.set(`${LEDGER}.restedAt`, game.time.worldTime);
  await healInjuries(draft, heals ? [oldest[0]] : []);
}

const dayOf = (time: number): number => Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MS);

/** Each Monday since the last heals one injury that was there before it, on everyone. */
async function catchUpOnMondays(): Promise<void> {
  const today = dayOf(Date.now());
  // Day 0 was a Thursday.
  const monday = usesMondays() ? today - ((today + 3) % 7) : 0;
  const last = setting("lastMonday");
  if (monday === last || (monday > 0 && monday < last)) return;
  for (const actor of monday && last
    ? everyActor().filter((each) => flagOf(each, "ledger") && injuriesOf(each).length)
    : []) {
    const [draft, waiting, healed] = [new Draft(actor), injuriesOf(actor), [] as string[]];
    for (let day = Math.max(last, draft.ledger.monday ?? 0) + 7; day <= monday; day += 7) {
      if (waiting[0] && dayOf(waiting[0][1].at) < day) healed.push(waiting.shift()![0]);
    }
    draft.set(`${LEDGER}.monday`, monday);
    await healInjuries(draft, healed);
  }
  await changeSetting("lastMonday", monday);
}

export const checkMondays = (): void => asWriter(catchUpOnMondays);

export function watchMondays(): void {
  onTakeover(catchUpOnMondays);
  setInterval(() => usesMondays() && checkMondays(), HOUR * 1000);
}
