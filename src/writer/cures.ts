import { owns } from "../foundry/documents";
import { hostActions } from "../hosts/actions";
import { host } from "../hosts/host";
import { SLOTS_PER_INJURY, cureId, injuriesOf, mayRemedy, tollId } from "../play/ailments";
import { SECONDS_PER_ROUND, roundsLeft } from "../play/clocks";
import { actorOf } from "../play/creatures";
import { Draft } from "../play/draft";
import { LEDGER, ledgerOf } from "../play/ledger";
import { insist } from "../play/refusal";
import type { RequestOf } from "../play/requests";
import { usesMondays } from "../play/rulebook";
import { type Borne, borne, effectsOn } from "../play/running";
import { endsOn } from "../rules/durations";
import { stableId } from "../rules/stable-id";
import { isDeathTimer } from "../rules/traits";
import { emptyBank } from "./banking";
import { EffectBatch, endEffects } from "./effects";

const HOUR = 3600;
const WEEK = 7 * 24 * HOUR;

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
export async function healInjuries(draft: Draft, ids: string[]): Promise<void> {
  const batch = new EffectBatch(draft.actor);
  batch.withdraw(({ injury = "" }, { lasts }) => ids.includes(injury) && !endsOn(lasts, "permanent"));
  await batch.commit();
  for (const id of ids) {
    draft.reverse(tollId(id));
    draft.drop("injuries", id);
  }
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
  const known = hostActions().slots?.(caster) ?? [];
  insist(sender.isGM || hostActions().canHeal?.(caster), "noHealer");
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

export async function handleHeal(request: RequestOf<"heal">, sender: User): Promise<void> {
  const { creature, ailment, cure, usage = "" } = request;
  const actor = actorOf(creature);
  const injured = actor && ledgerOf(actor)?.injuries[ailment] !== undefined;
  const ailing =
    actor && effectsOn(actor).find(({ id, running }) => id === ailment && endsOn(running.lasts, "treated"));
  if (!actor || !(injured || ailing)) return;

  insist(injured || cure === "gm" || cure === "spell", "injuriesOnly");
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
