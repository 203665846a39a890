import { gmsOnly } from "../foundry/audience";
import { owns } from "../foundry/documents";
import { type Side, setting } from "../foundry/settings";
import { FORMAT } from "../foundry/stored";
import { host } from "../hosts/host";
import { sumOf } from "../rules/amounts";
import type { Creature, Occasion } from "../rules/facts";
import { attackHits, callsForCard } from "../rules/replay";
import { stableId } from "../rules/stable-id";
import { spendable } from "./bank";
import { type Card, type Entry, storedCard } from "./card";
import { actorOf, creatureAt, hpOf, isDead, isSame, staminaOf, tokenOf } from "./creatures";
import { injuriesBefore } from "./injury-count";
import { ledgerOf } from "./ledger";
import { factsOf } from "./progress";
import { recentRoll, recentRollsOf, recentSwing } from "./recent";
import { insist } from "./refusal";
import type { RequestOf } from "./requests";
import { type ChosenRules, chooseRules, library, rulesOf } from "./rulebook";
import { type Ref, type Swing, type Target, cardIdOf, slotOf } from "./swing";
import { combatOf, momentOf } from "./turns";

export type Opening = RequestOf<"notice" | "buy" | "saved" | "dropped">;

export const knownSwing = (id: string): Swing | undefined =>
  recentSwing(id) ?? host().swingOf(id) ?? storedCard(cardIdOf(id))?.swing;

export function blankCard(swing: Swing, rules: ChosenRules = chooseRules()): Card {
  const attacker = creatureAt(swing.attacker);
  return { v: FORMAT, id: cardIdOf(swing.id), rules, swing, attacker, at: Date.now(), rolls: [], entries: [] };
}

/** A swing with no roll behind it. What a hidden token does is the GM's alone. */
export function bareSwing(id: string, attacker: Ref | undefined, targets: Ref[]): Swing {
  const hidden = [attacker, ...targets].some((ref) => tokenOf(ref)?.hidden);
  const moment = momentOf(combatOf(actorOf(targets[0] ?? attacker)));
  return { id, attacker, source: {}, targets, audience: hidden ? gmsOnly() : [], moment };
}

/** A target as it is now, but for the hit points that it had when the roll was made. */
export function targetFor(card: Card, target: Target | undefined): Creature | undefined {
  const creature = creatureAt(target);
  return (
    creature && {
      ...creature,
      hp: target?.hp ?? creature.hp,
      injuries: injuriesBefore(card, creature),
    }
  );
}

export function entryFor(card: Card, occasion: Occasion, target: Target | undefined, more: Partial<Entry> = {}): Entry {
  const slot = slotOf(target);
  const { check, source } = card.swing;
  const struck = ["attack", "cast", "save", "purchase"].includes(occasion.kind) && Boolean(source.types?.length);
  const facts = { occasion, target: targetFor(card, target), check, ac: target?.ac, noBlow: !struck || undefined };
  return {
    id: stableId(slot, occasion.kind),
    slot,
    ...facts,
    answers: {},
    revision: 0,
    state: "open",
    touched: [],
    used: [],
    ...more,
  };
}

const isOnSide = (side: Side, creature: Creature | undefined): boolean =>
  side === "both" || !creature || creature.player === (side === "players");

/** Whether the GM has these two take part. A fumble is suffered by whoever makes it. */
export function takesPart(card: Card, { occasion, target }: Entry): boolean {
  if (occasion.kind === "fumble") return isOnSide(setting("sufferedBy"), card.attacker);
  return isOnSide(setting("dealtBy"), card.attacker) && isOnSide(setting("sufferedBy"), target);
}

function isCalledFor(card: Card, entry: Entry): boolean {
  const rules = rulesOf(card.rules);
  return rules !== undefined && takesPart(card, entry) && callsForCard(factsOf(card, entry), rules);
}

export function withEntries(card: Card, entries: Entry[]): Card {
  card.entries.push(...entries.filter(({ id }) => !card.entries.some((each) => each.id === id)));
  return card;
}

/** The entries that an attack or a spellcasting check calls for. */
export function noticed(card: Card, chosen?: boolean): Entry[] {
  const { check, targets } = card.swing;
  const aims = (targets.length ? targets : [undefined]).filter((target) => !target || actorOf(target));
  const fumble = entryFor(card, { kind: "fumble" }, aims[0]);
  if (isCalledFor(card, fumble)) return [fumble];
  const casting = check && !check.attack ? { ac: check.dc } : undefined;
  return aims
    .map((target) =>
      entryFor(
        card,
        casting ? { kind: "cast" } : { kind: "attack", forced: chosen || target?.forced },
        target,
        casting,
      ),
    )
    .filter((entry) => isCalledFor(card, entry));
}

function dropped(
  { nonce, creature, dealt, roll: rollId, card: cause }: RequestOf<"dropped">,
  cardAt: CardSource,
): Card {
  const actor = actorOf(creature)!;
  const roll = recentRoll(rollId ?? "");
  const origin = cardAt(cause ?? cardIdOf(roll?.swing ?? ""));
  const swing = origin?.swing ?? (roll && knownSwing(roll.swing));
  const afterCritical = cause !== undefined || origin?.entries.some(({ target }) => isSame(target, creature));
  const blow = { ...(roll?.damage ?? { parts: [{ value: dealt, type: swing?.source.types?.[0] }] }), dealt };
  const inCombat = combatOf(actor) !== undefined;
  const occasion: Occasion = { kind: "drop", inCombat, afterCritical, byHand: !swing, blow };

  // All that one damage roll fells shares its card, unless that card already deals with this creature.
  const bare = bareSwing(nonce, swing?.attacker, [creature]);
  const own = {
    ...bare,
    source: swing?.source ?? {},
    audience: swing?.audience.length ? swing.audience : bare.audience,
  };
  const card =
    swing && !afterCritical
      ? (origin ?? blankCard(swing))
      : (cardAt(cardIdOf(nonce)) ?? { ...blankCard(own), cause: origin?.id });
  const entry = entryFor(card, occasion, creature, { check: undefined });
  return withEntries(card, hpOf(actor) <= 0 && !isDead(actor) && isCalledFor(card, entry) ? [entry] : []);
}

export const isWithdrawn = ({ state }: Entry): boolean => state === "dismissed" || state === "undone";

function bought(card: Card, { slot, table, row, replaces }: RequestOf<"buy">): Card {
  const target = card.swing.targets.find((each) => slotOf(each) === slot);
  const entry = entryFor(card, { kind: "purchase", table, row }, target);
  const earlier = card.entries.find(({ id }) => id === entry.id);
  if (earlier && !(isWithdrawn(earlier) && earlier.revision === replaces)) return card;
  const ruleSet = rulesOf(card.rules)?.ruleSet;
  const offer = ruleSet
    ?.offers?.(factsOf(card, entry), library)
    .find((each) => each.table.id === table && each.row.id === row);
  insist(
    offer && entry.target && entry.check && attackHits(ruleSet, entry.check, entry.ac) && takesPart(card, entry),
    "noSuchOffer",
  );
  insist(offer.cost <= spendable(card.swing), "bankShort");
  card.entries = card.entries.filter((each) => each !== earlier);
  return withEntries(card, [{ ...entry, revision: earlier ? earlier.revision + 1 : 0 }]);
}

/** A target with the hit points that it had before any of this swing's damage was applied. */
function beforeBlow(swing: Swing, target: Target): Target {
  const actor = actorOf(target);
  if (!actor) return target;
  const taken = recentRollsOf(swing.id).flatMap(({ id }) => ledgerOf(actor)?.receipts[id]?.deltas ?? []);
  return { ...target, hp: staminaOf(actor) - sumOf(taken.map(([, delta]) => delta)) };
}

/** Where a card is read from: the chat log or, for a view of requests still on their way, a working copy. */
export type CardSource = (id: string) => Card | undefined;

/** The card as it stands with this request's entries in it. It has none if nothing is called for. */
export function open(request: Opening, sender: User, cardAt: CardSource): Card {
  const cardFor = (swing: Swing | undefined, actorAt: Ref | undefined = swing?.attacker): Card => {
    insist(swing, "gone");
    insist(owns(sender, actorOf(actorAt)));
    return cardAt(cardIdOf(swing.id)) ?? blankCard(swing);
  };
  switch (request.type) {
    case "notice": {
      const card = cardFor(knownSwing(request.swing));
      return withEntries(card, noticed(card, request.chosen));
    }
    case "buy":
      return bought(cardFor(knownSwing(request.swing)), request);
    case "saved": {
      const save = host().saveOf?.(request.message);
      insist(save, "gone");
      const card = cardFor(save.swing, save.target);
      const target = beforeBlow(save.swing, save.target);
      const entry = entryFor(card, { kind: "save" }, target, { check: save.check, audience: save.audience });
      // Damage that was applied ahead of the save may have brought this target its one critical already.
      const fell = card.entries.some(({ slot, occasion }) => slot === entry.slot && occasion.kind === "drop");
      return withEntries(card, !fell && isCalledFor(card, entry) ? [entry] : []);
    }
    case "dropped":
      insist(actorOf(request.creature), "gone");
      insist(owns(sender, actorOf(request.creature)));
      return dropped(request, cardAt);
  }
}
