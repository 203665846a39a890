import { type Data, FLAGS, amendSource, byUuid, createOn, flagOf, on, read, write } from "../../foundry/documents";
import { unawaited } from "../../foundry/language";
import { removal } from "../../foundry/versions";
import { isOurs } from "../../play/running";

/** A linked creature that transforms becomes a new actor. These are those actors, by the original's id. */
const forms = new Map<string, string>();

const originalIdOf = (actor: Actor): string | undefined =>
  !actor.isToken && read(actor, "flags.dnd5e.isPolymorphed")
    ? read<string>(actor, "flags.dnd5e.originalActor")
    : undefined;

const ourEffects = (actor: Actor): Data[] =>
  actor.effects.filter(isOurs).map((effect) => effect.toObject() as unknown as Data);

export const trueForm = (actor: Actor): Actor => game.actors.get(originalIdOf(actor) ?? "") ?? actor;

export function currentForm(actor: Actor): Actor {
  const form = actor.isToken ? undefined : game.actors.get(forms.get(actor.id!) ?? "");
  return form && originalIdOf(form) === actor.id ? form : actor;
}

/** Under the 2014 rules each form has hit points of its own. */
export function formOf(actor: Actor): string | undefined {
  const kept = read<string[]>(actor, "flags.dnd5e.transformOptions.keep")?.includes("hp");
  return read(actor, "flags.dnd5e.isPolymorphed") && !kept ? actor.name : undefined;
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
  await write(original, { [FLAGS]: { ledger }, "system.attributes.exhaustion": exhaustion });
}

/** dnd5e is about to build a new token from this one's flags and delete it, so only this client's copy is changed. */
function bequeath(form: Actor, token: TokenDocument): void {
  const earlier = "flags.dnd5e.previousActorData";
  const ledger = structuredClone(flagOf(form, "ledger"));
  const others = (read<Data[]>(token, `${earlier}.effects`) ?? []).filter((effect) => !isOurs(effect));
  const effects = [...others, ...ourEffects(form)];
  amendSource(token, removal(`${earlier}.${FLAGS}`, "ledger"));
  amendSource(token, {
    [`${FLAGS}.formerly`]: [...((flagOf(token, "formerly") as string[] | undefined) ?? []), token.uuid],
    [`${earlier}.effects`]: effects,
    ...(ledger !== undefined && { [`${earlier}.${FLAGS}.ledger`]: ledger }),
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
    if (form.token) bequeath(form, form.token);
    else if (trueForm(form) !== form) unawaited(carryBack(form, trueForm(form)));
  });

  // An unlinked creature transforms in place, with no hook, and loses the effects that the form does not keep.
  let transforming: TokenDocument | undefined;
  on("preUpdateToken", (token: TokenDocument, changes: Data) => {
    transforming = read(changes, "flags.dnd5e.previousActorData") ? token : undefined;
  });
  on("preUpdateActor", () => void (transforming = undefined));
  on(
    "preDeleteActiveEffect",
    (effect: ActiveEffect) => !(transforming && effect.parent === transforming.actor && isOurs(effect)),
  );
}
