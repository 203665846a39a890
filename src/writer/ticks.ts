import { gmsOnly, post } from "../foundry/audience";
import { animate } from "../foundry/dice";
import { t, unawaited } from "../foundry/language";
import { hostActions } from "../hosts/actions";
import { host } from "../hosts/host";
import { isDead, refOf, tokenOf } from "../play/creatures";
import { Draft } from "../play/draft";
import { poolOf, setPool } from "../play/pool";
import { library } from "../play/rulebook";
import { type Borne, type Share, sizedTraits } from "../play/running";
import { nameOf, wording } from "../play/wording";
import { substitute, sumOf } from "../rules/amounts";
import { until } from "../rules/shorthand";
import { stableId } from "../rules/stable-id";
import { traitsOf } from "../rules/traits";
import type { TraitOf } from "../rules/vocabulary";
import { EffectBatch } from "./effects";
import { followUp } from "./follow-ups";
import { addEffect } from "./land-effects";

type Ongoing = TraitOf<"ongoing">;

/** One tick of one effect. Each share has its own receipt, so that Undo takes back only that card's part. */
class Tick {
  readonly draft: Draft;
  private readonly batch: EffectBatch;
  /** For each trait, what was rolled and what it came to, over all shares so far. */
  private readonly totals = new Map<number, { trait: Ongoing; rolled: number; dealt: number }>();

  constructor(
    private readonly actor: Actor,
    private readonly borne: Borne,
    private readonly occasion: string,
  ) {
    this.draft = new Draft(actor);
    this.batch = new EffectBatch(actor);
  }

  async take(share: Share): Promise<void> {
    const { running } = this.borne;
    for (const [index, trait] of traitsOf(sizedTraits(running, share.size ?? 1), "ongoing").entries()) {
      const amount = trait.percent
        ? Math.max(1, Math.floor((this.draft.hp * trait.percent) / 100))
        : await this.roll(trait);
      const total = this.totals.get(index) ?? { trait, rolled: 0, dealt: 0 };
      this.totals.set(index, total);
      total.rolled += amount;
      if (trait.drains === "con") this.drainConstitution(share, amount);
      else {
        this.draft.record(stableId(share.id, "ticks"), { card: share.card, entry: share.entry }, () =>
          this.lose(total, amount),
        );
      }
    }
  }

  private async roll({ amount = 0 }: Ongoing): Promise<number> {
    const formula = substitute(amount, {});
    if (typeof formula === "number") return Math.max(0, formula);
    const roll = await new Roll(formula).evaluate({ allowInteractive: false });
    unawaited(animate(roll, this.audience()));
    return Math.max(0, roll.total);
  }

  private lose(total: { trait: Ongoing; rolled: number; dealt: number }, amount: number): void {
    const { actor, draft } = this;
    const { drains, type = "none" } = total.trait;
    if (drains === "pool") return setPool(draft, poolOf(actor, draft) - amount);
    // Resistance halves the whole stack, not each share of it.
    const dealt = type === "none" ? total.rolled : host().dealt(actor, [{ value: total.rolled, type }]);
    draft.hurt(dealt - total.dealt);
    total.dealt = dealt;
  }

  private drainConstitution({ id, card, entry }: Share, size: number): void {
    const { traits, lasts = until("longRest"), does: _does, ...term } = library.term("conDamage")!;
    const does = { kind: "effect", traits, lasts } as const;
    const share = { id: stableId(id, this.occasion), card, entry, size };
    addEffect(this.batch, does, { does, name: this.borne.running.name, term }, share, { audience: this.audience() });
  }

  private audience(): string[] {
    const { audience } = this.borne.running;
    return tokenOf(refOf(this.actor))?.hidden && !audience.length ? gmsOnly() : audience;
  }

  async commit(): Promise<void> {
    const { actor, borne, draft } = this;
    await this.batch.commit();
    await draft.commit({ card: borne.running.shares.at(-1)?.card ?? "" });
    const totals = [...this.totals.values()];
    const dealt = sumOf(totals.map((total) => total.dealt));
    if (!totals.length) return;
    const what = totals.map(({ trait: { drains, type }, rolled: amount }) =>
      drains
        ? t(`trait.drains.${drains}`, { amount })
        : wording.consequence({ kind: "damage", amount, type: type ?? "none" }),
    );
    const text = t("card.tick", {
      name: tokenOf(refOf(actor))?.name ?? actor.name,
      effect: nameOf(borne.running),
      what: what.join(", "),
    });
    await post(foundry.utils.randomID(), this.audience(), text, { tick: true });
    if (dealt > 0) await hostActions().challengeConcentration?.(actor, dealt);
  }
}

/** Ticks an effect once. `note` records that it has, in the same write as the hit points. */
export async function tick(actor: Actor, borne: Borne, occasion: string, note: (draft: Draft) => void): Promise<void> {
  const { stacks, shares } = borne.running;
  const once = new Tick(actor, borne, occasion);
  const alive = !isDead(actor);
  const counted = stacks ? shares : shares.slice(-1);
  for (const share of alive ? counted : []) await once.take(share);
  note(once.draft);
  await once.commit();
  if (alive) await followUp(actor, borne, "turn", occasion);
}
