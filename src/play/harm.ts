import { type Data, MODULE_ID, TAB, flagOf, on, read } from "../foundry/documents";
import { host } from "../hosts/host";
import { struckEntry } from "./blows";
import { openCards, storedCard } from "./card";
import { viewsChanged } from "./card-view";
import { actorOf, hpOf, refOf, staminaOf } from "./creatures";
import { moveCardOn } from "./duties";
import { knownSwing } from "./entries";
import { report } from "./events";
import { ledgerOf } from "./ledger";
import { LedgerDraft, Obstacle } from "./ledger-draft";
import { open } from "./opening";
import { tell } from "./post";
import { recentRoll } from "./recent";
import type { RequestOf } from "./requests";
import { isOn, liveRuleSet, ruleSetById } from "./rulebook";
import { type DamageRoll, cardIdOf } from "./swing";

/** What travels with an update of hit points, from the tab that makes it. */
interface Cause {
  tab?: string;
  hp?: number;
  stamina?: number;
  /** The card whose result or tick it is. */
  card?: string;
  undo?: boolean;
}

/** The last damage that this tab was about to apply, overkill included. */
let applying: { actor: Actor; amount: number } | undefined;

export function willApply(actor: Actor, amount: number): void {
  applying = { actor, amount };
}

/** Whether a card has this roll's hit points on its books already. */
export const isApplied = (roll: DamageRoll, actor: Actor): boolean =>
  ledgerOf(actor)?.receipts[roll.id] !== undefined && struckEntry(roll, refOf(actor)) !== undefined;

/** Adds a blow's receipt to the game system's own update of hit points, so that the two are one write. */
export function addReceipt(roll: DamageRoll, actor: Actor, dealt: number, update: Data): void {
  const { hp, temp } = host().paths();
  const waits = struckEntry(roll, refOf(actor))?.entry.state === "open";
  try {
    const draft = new LedgerDraft(actor);
    draft.record(
      roll.id,
      { card: cardIdOf(roll.swing), dealt, unchallenged: waits && host().isConcentrating?.(actor) },
      () => {
        for (const path of temp ? [hp, temp] : [hp]) {
          const before = read<number>(actor, path) ?? 0;
          draft.note(path, Number(update[path] ?? before) - before);
        }
      },
    );
    Object.assign(update, draft.toUpdate());
  } catch (error) {
    // A ledger that cannot be read is reported elsewhere, and must not keep the damage from being dealt.
    if (!(error instanceof Obstacle)) throw error;
  }
}

const blowsIn = (changes: Data): DamageRoll[] =>
  Object.keys(flagOf(changes, "ledger.receipts") ?? {}).flatMap((id) => recentRoll(id) ?? []);

function reportFall(actor: Actor, dealt: number, roll: DamageRoll | undefined, card: string | undefined): void {
  const request: RequestOf<"dropped"> = {
    type: "dropped",
    nonce: foundry.utils.randomID(),
    creature: refOf(actor),
    dealt,
    roll: roll?.id,
    card,
  };
  const { entries } = open(request, game.user, storedCard);
  if (entries.some(({ occasion, state }) => occasion.kind === "drop" && state === "open")) tell(request);
}

/** The tab that changed a creature's hit points tells the writer whatever follows from that. */
function followUpOn(actor: Actor, changes: Data, cause: Cause): void {
  const { hp = 0, stamina = 0, card } = cause;
  const [roll] = blowsIn(changes);
  const lost = stamina - staminaOf(actor);
  const amount = applying?.actor === actor ? applying.amount : lost;
  applying = undefined;

  if (hpOf(actor) > hp) report(actor, "healed");
  if (lost > 0) {
    report(actor, "damaged", {
      matters: ({ running }) => !card || running.shares.every((share) => share.card !== card),
    });
  }
  for (const each of blowsIn(changes)) {
    const ruleSet = ruleSetById(storedCard(cardIdOf(each.swing))?.rules.ruleSet ?? "") ?? liveRuleSet();
    if (ruleSet.offers && knownSwing(each.swing)?.check?.attack) {
      tell({ type: "hit", creature: refOf(actor), roll: each.id });
    }
  }
  const dealt = (roll && ledgerOf(actor)?.receipts[roll.id]?.dealt) ?? Math.max(amount, lost);
  if (hp > 0 && hpOf(actor) <= 0 && isOn()) reportFall(actor, dealt, roll, card);
}

export function watchHitPoints(): void {
  on("preUpdateActor", (actor: Actor, changes: Data, options: Data) => {
    const { hp, temp = hp } = host().paths();
    if (read(changes, hp) === undefined && read(changes, temp) === undefined && !blowsIn(changes).length) return;
    options[MODULE_ID] = { ...(options[MODULE_ID] as Cause), tab: TAB, hp: hpOf(actor), stamina: staminaOf(actor) };
    const receipts = Object.values(flagOf(changes, "ledger.receipts") ?? {}) as (Data | null)[];
    if (receipts.some((receipt) => receipt?.unchallenged)) {
      foundry.utils.mergeObject(options, host().quietUpdate?.() ?? {});
    }
  });
  on("updateActor", (actor: Actor, changes: Data, options: Data) => {
    const cause = options[MODULE_ID] as Cause | undefined;
    if (!cause?.tab) return;
    if (cause.tab === TAB && !cause.undo) followUpOn(actor, changes, cause);
    const struck = blowsIn(changes).map(({ swing }) => cardIdOf(swing));
    if (cause.card === undefined) struck.forEach(moveCardOn);
    const waiting = openCards().filter(({ entries }) => entries.some(({ target }) => actorOf(target) === actor));
    if (waiting.length && game.user.isGM) viewsChanged(waiting.map(({ id }) => id));
  });
}
