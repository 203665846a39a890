import { type Data, MODULE_ID, read, write } from "../foundry/documents";
import { host } from "../hosts/host";
import { LEDGER } from "./ledger";
import { LedgerDraft } from "./ledger-draft";

/** Gathers changes to one actor's numbers, with their receipts, into a single update. */
export class Draft extends LedgerDraft {
  readonly #changes: Data = {};

  get(path: string): number {
    return (this.#changes[path] as number | undefined) ?? read<number>(this.actor, path) ?? 0;
  }

  get hp(): number {
    return this.get(host().paths().hp);
  }

  set(path: string, value: unknown): void {
    this.#changes[path] = value;
  }

  /** Adds to a number within its limits, and notes on the open receipt what really changed. */
  add(path: string, delta: number): number {
    const before = this.get(path);
    const highest = path.startsWith(LEDGER) ? Infinity : host().limit(this.actor, path);
    const after =
      delta > 0 ? Math.max(before, Math.min(before + delta, highest)) : Math.min(before, Math.max(before + delta, 0));
    if (after === before) return 0;
    this.#changes[path] = after;
    this.note(path, after - before);
    return after - before;
  }

  /** Temporary hit points go first. */
  hurt(amount: number): void {
    const { hp, temp } = host().paths();
    const absorbed = temp ? this.add(temp, -amount) : 0;
    this.add(hp, -amount - absorbed);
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

  override toUpdate(): Data | undefined {
    return super.toUpdate(this.#changes);
  }

  /** `cause` travels with the update, so that an Undo is taken for neither healing nor harm. */
  async commit(cause: Data = {}): Promise<void> {
    const update = this.toUpdate();
    if (update) await write(this.actor, update, { ...host().quietUpdate?.(), [MODULE_ID]: cause });
  }
}
