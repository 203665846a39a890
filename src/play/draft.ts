import { type Data, MODULE_ID, flagOf, read, write } from "../foundry/documents";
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

/** Gathers changes to one actor, with their receipts, into a single update. */
export class Draft {
  readonly ledger: Ledger;
  private readonly changes: Data = {};
  private readonly removed: [Book, string][] = [];
  private readonly edited = new Set<string>();
  private open?: Receipt;

  constructor(readonly actor: Actor) {
    const { value, trouble } = inspect(LedgerSchema, flagOf(actor, "ledger") ?? { v: FORMAT });
    if (trouble) throw new Obstacle(troubleText(trouble, "ledger", actor.name));
    const problem = host().problemWith?.(actor);
    if (problem) throw new Obstacle(problem);
    this.ledger = value;
  }

  get(path: string): number {
    return (this.changes[path] as number | undefined) ?? read<number>(this.actor, path) ?? 0;
  }

  get hp(): number {
    return this.get(host().paths().hp);
  }

  set(path: string, value: unknown): void {
    this.changes[path] = value;
  }

  /** Adds to a number within its limits, and notes on the open receipt what really changed. */
  add(path: string, delta: number): number {
    const before = this.get(path);
    const highest = path.startsWith(LEDGER) ? Infinity : host().limit(this.actor, path);
    const after =
      delta > 0 ? Math.max(before, Math.min(before + delta, highest)) : Math.min(before, Math.max(before + delta, 0));
    if (after === before) return 0;
    this.changes[path] = after;
    this.note(path, after - before);
    return after - before;
  }

  /** Notes a change on the open receipt that somebody else's update makes. */
  note(path: string, delta: number): void {
    const line = this.open?.deltas.find(([each]) => each === path);
    if (line) line[1] += delta;
    else if (delta) this.open?.deltas.push([path, delta]);
  }

  /** Temporary hit points go first. */
  hurt(amount: number): void {
    const { hp, temp } = host().paths();
    const absorbed = temp ? this.add(temp, -amount) : 0;
    this.add(hp, -amount - absorbed);
  }

  /** Opens a receipt, or adds to the one of that id, for the changes that `change` makes. */
  record(id: string, fields: Partial<Receipt>, change: (receipt: Receipt) => void): void {
    this.open = {
      at: Date.now(),
      deltas: [],
      form: host().formOf?.(this.actor),
      ...this.ledger.receipts[id],
      ...fields,
    };
    change(this.open);
    this.put("receipts", id, this.open);
    this.open = undefined;
  }

  /** Takes a receipt's changes back as differences, so that whatever else has happened since stays. */
  reverse(id: string): void {
    const receipt = this.ledger.receipts[id];
    if (!receipt) return;
    const { hp, temp } = host().paths();
    const sameBody = host().formOf?.(this.actor) === receipt.form;
    const elsewhere = receipt.deltas.filter(([path]) => !sameBody && (path === hp || path === temp));
    for (const line of receipt.deltas) if (!elsewhere.includes(line)) this.add(line[0], -line[1]);
    this.drop("receipts", id);
    if (elsewhere.length && !receipt.form) {
      this.put("receipts", foundry.utils.randomID(), { at: receipt.at, deltas: elsewhere, owed: true });
    }
  }

  /** Strikes a number from every receipt once it starts afresh, so that no Undo reaches back past that. */
  forget(path: string): void {
    for (const [id, receipt] of Object.entries(this.ledger.receipts)) {
      const deltas = receipt.deltas.filter(([each]) => each !== path);
      if (deltas.length < receipt.deltas.length) this.put("receipts", id, { ...receipt, deltas });
    }
  }

  put<Name extends Book>(book: Name, id: string, value: Ledger[Name][string]): void {
    this.ledger[book][id] = value;
    this.edited.add(`${book}.${id}`);
  }

  drop(book: Book, id: string): void {
    delete this.ledger[book][id];
    this.removed.push([book, id]);
  }

  private prune(): void {
    const spare = Object.entries(this.ledger.receipts)
      .filter(([, { card, tiedTo, owed }]) => !tiedTo && !owed && !game.messages.has(card ?? ""))
      .sort(([, a], [, b]) => a.at - b.at);
    for (const [id] of spare.slice(0, -SPARE_RECEIPTS)) this.drop("receipts", id);
    for (const id of Object.keys(this.ledger.ticked)) {
      if (id !== POOL_TICK && !this.actor.effects.has(id)) this.drop("ticked", id);
    }
  }

  /** The update, or nothing if nothing changed. */
  toUpdate(): Data | undefined {
    if (!Object.keys(this.changes).length && !this.edited.size && !this.removed.length) return undefined;
    this.prune();
    const update: Data = { ...this.changes, [`${LEDGER}.v`]: FORMAT };
    for (const [book, id] of this.removed) {
      if (!(id in this.ledger[book])) Object.assign(update, removal(`${LEDGER}.${book}`, id));
    }
    for (const path of this.edited) {
      const value = read(this.ledger, path);
      if (value) update[`${LEDGER}.${path}`] = value;
    }
    return update;
  }

  /** `cause` travels with the update, so that an Undo is taken for neither healing nor harm. */
  async commit(cause: Data = {}): Promise<void> {
    const update = this.toUpdate();
    if (update) await write(this.actor, update, { ...host().quietUpdate?.(), [MODULE_ID]: cause });
  }
}
