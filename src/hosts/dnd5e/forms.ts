import { type Data, FLAGS, amendSource, byUuid, createOn, flagOf, on, read, write } from "../../foundry/documents";
import { unawaited } from "../../foundry/language";
import { removal } from "../../foundry/versions";

/** A linked creature that transforms becomes a new actor. These are those actors, by the original's id. */
const forms = new Map<string, string>();
/** An unlinked creature that reverts becomes a new token. This is the one that is about to. */
let reverting: TokenDocument | undefined;

const originalIdOf = (actor: Actor): string | undefined =>
  !actor.isToken && read(actor, "flags.dnd5e.isPolymorphed")
    ? read<string>(actor, "flags.dnd5e.originalActor")
    : undefined;

const isOurs = (effect: object): boolean => flagOf(effect, "running") !== undefined;
const ourEffects = (actor: Actor): Data[] =>
  actor.effects.filter(isOurs).map((effect) => effect.toObject() as unknown as Data);

export const trueForm = (actor: Actor): Actor => game.actors.get(originalIdOf(actor) ?? "") ?? actor;

export function currentForm(actor: Actor): Actor {
  const form = actor.isToken ? undefined : game.actors.get(forms.get(actor.id!) ?? "");
  return form && originalIdOf(form) === actor.id ? form : actor;
}

/** Under the 2014 rules each form has hit points of its own. */
export function sharesHp(actor: Actor, formId: string | undefined): boolean {
  const kept =
    read<string[]>(actor, "flags.dnd5e.transformOptions.keep") ?? read<string[]>(actor, `${FLAGS}.keptInForm`);
  return formId === undefined || formId === actor.id || (kept?.includes("hp") ?? false);
}

export function successorOf(tokenUuid: string): TokenDocument | undefined {
  const scene = byUuid<Scene>(tokenUuid.split(".Token.")[0]);
  return scene?.tokens.find(
    (token) => (flagOf(token, "formerly") as string[] | undefined)?.includes(tokenUuid) ?? false,
  );
}

/** dnd5e discards all that a form gained, so what the module keeps on it is carried back first. */
async function carryBack(form: Actor, original: Actor): Promise<void> {
  const [ledger, effects] = [structuredClone(flagOf(form, "ledger")), ourEffects(form)];
  const keptInForm = read(form, "flags.dnd5e.transformOptions.keep");
  const exhaustion = read(form, "system.attributes.exhaustion");
  const stale = original.effects.filter(isOurs).map(({ id }) => id!);
  if (!ledger && !effects.length && !stale.length) return;
  // The ledger goes first and comes back last, so that nothing is given back for the effects that are only moved.
  if (flagOf(original, "ledger") !== undefined) await write(original, removal(FLAGS, "ledger"));
  if (stale.length) await original.deleteEmbeddedDocuments("ActiveEffect", stale);
  await createOn(
    original,
    "ActiveEffect",
    effects.filter(({ _id }) => !original.effects.has(_id as string)),
  );
  await write(original, { [FLAGS]: { ledger, keptInForm }, "system.attributes.exhaustion": exhaustion });
}

function succeed(token: TokenDocument): void {
  const before = reverting;
  if (!before?.actor || before.parent !== token.parent || before.x !== token.x || before.y !== token.y) return;
  reverting = undefined;
  const delta = read<Data>(token._source, "delta") ?? {};
  const others = ((delta.effects as Data[] | undefined) ?? []).filter((effect) => !isOurs(effect));
  amendSource(token, removal(`delta.${FLAGS}`, "ledger"));
  amendSource(token, {
    [`${FLAGS}.formerly`]: [...((flagOf(before, "formerly") as string[] | undefined) ?? []), before.uuid],
    "delta.effects": [...others, ...ourEffects(before.actor)],
    ...(flagOf(before.actor, "ledger") !== undefined && { [`delta.${FLAGS}.ledger`]: flagOf(before.actor, "ledger") }),
  });
}

export function watchForms(): void {
  const index = (actor: Actor): void => {
    const original = originalIdOf(actor);
    if (original) forms.set(original, actor.id!);
  };
  on("ready", () => game.actors.forEach(index));
  on("createActor", index);
  on("dnd5e.transformActorV2", (actor: Actor, _source: Actor, data: { effects: Data[] }) => {
    data.effects = [...data.effects.filter((effect) => !isOurs(effect)), ...ourEffects(actor)];
  });
  on("dnd5e.revertOriginalForm", (form: Actor) => {
    if (form.isToken) reverting = form.token ?? undefined;
    else if (trueForm(form) !== form) unawaited(carryBack(form, trueForm(form)));
  });
  on("preCreateToken", succeed);
}
