import { type Data, flagOf, read } from "../foundry/documents";
import { FORMAT, inspect, troubleText } from "../foundry/stored";
import { removal } from "../foundry/versions";
import { host } from "../hosts/host";
import { LEDGER, type Ledger, LedgerSchema, type Receipt } from "./ledger";

/** Receipts that no card can undo are kept only to recognise a repeat, so a few are enough. */
const SPARE_RECEIPTS = 20;

/** Stands among the effects that tick, for the refill of the Source Dice pool. */
export const POOL_TICK = "pool";

type Book = "receipts" | "injuries" | "ticked";

/** A problem that the user can mend, and that trying again will not. */
export class Obstacle extends Error {}

/** Gathers changes to one actor's ledger into an update, which may ride on the game system's own. */
export class LedgerDraft {
  readonly ledger: Ledger;
  readonly #removed: [Book, string][] = [];
  readonly #edited = new Set<string>();
  #open?: Receipt;

  constructor(readonly actor: Actor) {
    const { value, trouble } = inspect(LedgerSchema, flagOf(actor, "ledger") ?? { v: FORMAT });
    if (trouble) throw new Obstacle(troubleText(trouble, "ledger", actor.name));
    const problem = host().problemWith?.(actor);
    if (problem) throw new Obstacle(problem);
    this.ledger = value;
  }

  /** Notes a change on the open receipt. */
  note(path: string, delta: number): void {
    const line = this.#open?.deltas.find(([each]) => each === path);
    if (line) line[1] += delta;
    else if (delta) this.#open?.deltas.push([path, delta]);
  }

  /** Opens a receipt, or adds to the one of that id, for the changes that `change` makes. */
  record(id: string, fields: Partial<Receipt>, change: (receipt: Receipt) => void): void {
    this.#open = {
      at: Date.now(),
      deltas: [],
      form: host().formOf?.(this.actor),
      ...this.ledger.receipts[id],
      ...fields,
    };
    change(this.#open);
    this.put("receipts", id, this.#open);
    this.#open = undefined;
  }

  put<Name extends Book>(book: Name, id: string, value: Ledger[Name][string]): void {
    this.ledger[book][id] = value;
    this.#edited.add(`${book}.${id}`);
  }

  drop(book: Book, id: string): void {
    delete this.ledger[book][id];
    this.#removed.push([book, id]);
  }

  #prune(): void {
    const spare = Object.entries(this.ledger.receipts)
      .filter(([, { card, tiedTo, owed }]) => !tiedTo && !owed && !game.messages.has(card ?? ""))
      .sort(([, a], [, b]) => a.at - b.at);
    for (const [id] of spare.slice(0, -SPARE_RECEIPTS)) this.drop("receipts", id);
    for (const id of Object.keys(this.ledger.ticked)) {
      if (id !== POOL_TICK && !this.actor.effects.has(id)) this.drop("ticked", id);
    }
  }

  /** `changes` and the ledger's own as one update, or nothing if there are none. */
  toUpdate(changes: Data = {}): Data | undefined {
    if (!Object.keys(changes).length && !this.#edited.size && !this.#removed.length) return undefined;
    this.#prune();
    const update: Data = { ...changes, [`${LEDGER}.v`]: FORMAT };
    for (const [book, id] of this.#removed) {
      if (!(id in this.ledger[book])) Object.assign(update, removal(`${LEDGER}.${book}`, id));
    }
    for (const path of this.#edited) {
      const value = read(this.ledger, path);
      if (value) update[`${LEDGER}.${path}`] = value;
    }
    return update;
  }
}
