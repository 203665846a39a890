const TOKEN_LOOK = ["name", "width", "height", "texture"];
const ITEM_CATEGORY = { class: "class", feat: "feats", spell: "spells" };
const pick = (data, keys) => Object.fromEntries(keys.filter((key) => key in data).map((key) => [key, data[key]]));

/** data/settings/transformation-setting.mjs */
export class TransformationSetting {
  constructor({ keep = ["vision"], effects, transformTokens = true } = {}) {
    this.keep = new Set(keep);
    this.effects = new Set(effects ?? ["origin", "otherOrigin", "background", "class", "feat", "equipment", "spell"]);
    this.transformTokens = transformTokens;
  }

  toObject() {
    return { ...this, keep: [...this.keep], effects: [...this.effects] };
  }
}

/** The first half of actor.mjs#transformInto: the form's body and items, with the actor's flags, slots and effects. */
function blend(actor, form, settings) {
  const { keep, effects } = settings;
  const [own, other] = [actor.toObject(), form.toObject()];
  const { system } = other;
  for (const key of ["spells", "resources", "bonuses"]) system[key] = own.system[key];
  system.attributes.exhaustion = own.system.attributes.exhaustion;
  system.attributes.ac.flat = form.system.attributes.ac.value;
  if (keep.has("hp")) system.attributes.hp = { ...own.system.attributes.hp, max: actor.system.attributes.hp.max };
  if (keep.has("type")) system.details.type = own.system.details.type;
  if (keep.has("physical")) Object.assign(system.abilities, pick(own.system.abilities, ["str", "dex", "con"]));
  if (keep.has("mental")) Object.assign(system.abilities, pick(own.system.abilities, ["int", "wis", "cha"]));
  if (keep.has("resistances")) Object.assign(system.traits, pick(own.system.traits, ["di", "dr", "dv", "dm"]));

  const keepsClass = keep.has("class") || keep.has("hp");
  const kept = own.items.filter(({ type }) =>
    type === "class" ? keepsClass : keep.has(ITEM_CATEGORY[type] ?? "items"),
  );
  if (!keepsClass && "cr" in system.details) {
    kept.push({ type: "class", name: "Temporary Class", system: { levels: Math.round(system.details.cr) } });
  }
  const keepsEffect = ({ origin }) =>
    effects.has("all") || effects.has(!origin || origin === actor.uuid ? "origin" : "otherOrigin");

  const before = own.flags.dnd5e ?? {};
  const dnd5e = {
    ...before,
    transformOptions: settings.toObject(),
    originalActor: before.isPolymorphed ? before.originalActor : actor.id,
    isPolymorphed: true,
    previousActorIds: [...(before.previousActorIds ?? []), actor.id],
  };
  const name = `${own.name} (${other.name})`;
  return {
    ...pick(own, ["type", "ownership"]),
    name,
    system,
    img: other.img,
    flags: { ...own.flags, dnd5e },
    items: [...other.items, ...kept],
    effects: [...own.effects, ...other.effects].filter(keepsEffect),
    prototypeToken: { ...own.prototypeToken, ...pick(other.prototypeToken, TOKEN_LOOK), name },
  };
}

/** An unlinked token changes in place, with no transform hook. Its delta is saved in a flag. */
async function transformToken(actor, { prototypeToken, items, effects, type: _type, ownership: _ownership, ...data }) {
  const { token } = actor;
  const source = token.toObject();
  const saved = { previousActorData: source.delta, previousTokenData: pick(source, TOKEN_LOOK) };
  const flags = { dnd5e: source.flags.dnd5e?.previousActorData ? {} : saved };
  await token.update({ ...pick(prototypeToken, TOKEN_LOOK), flags });
  for (const [name, wanted] of Object.entries({ Item: items, ActiveEffect: effects })) {
    const present = token.actor.getEmbeddedCollection(name).map(({ id }) => id);
    const gone = present.filter((id) => !wanted.some(({ _id }) => _id === id));
    const added = wanted.filter(({ _id }) => !present.includes(_id));
    if (gone.length) await token.actor.deleteEmbeddedDocuments(name, gone);
    if (added.length) await token.actor.createEmbeddedDocuments(name, added, { keepId: true });
  }
  await token.actor.update(data);
  return token;
}

export function withTransformation(Base, globals) {
  const { game, Hooks, foundry } = globals;

  /** An unlinked token is replaced by a new one, with a new id, that has the delta from before the change. */
  async function revertToken(token, update) {
    const { _id, ...source } = token.toObject();
    const { previousActorData, previousTokenData, ...dnd5e } = source.flags.dnd5e;
    const delta = foundry.utils.mergeObject(previousActorData ?? {}, update);
    const data = { ...source, ...previousTokenData, delta, flags: { ...source.flags, dnd5e } };
    const [replacement] = await token.parent.createEmbeddedDocuments("Token", [data]);
    await token.delete({ replacements: { [_id]: replacement.uuid } });
    return replacement;
  }

  return class extends Base {
    get isPolymorphed() {
      return this.flags.dnd5e?.isPolymorphed ?? false;
    }

    /** actor.mjs#transformInto: a linked actor is left as it is, and its tokens point to a new actor. */
    async transformInto(form, settings = new TransformationSetting(), options = {}) {
      if (!game.user.isGM && !game.settings.get("dnd5e", "allowPolymorphing")) {
        globals.ui.notifications.warn("You are not allowed to transform this actor.");
        return null;
      }
      const data = blend(this, form, settings);
      if (this.isToken) return transformToken(this, data);

      for (const twin of ["", "V2"]) Hooks.callAll(`dnd5e.transformActor${twin}`, this, form, data, settings, options);
      const created = await this.constructor.create(data, options);
      if (!settings.transformTokens) return undefined;
      const updates = this.getActiveTokens(true, true).map((token) => {
        const previousTokenData = token.flags.dnd5e?.previousTokenData ?? pick(token.toObject(), TOKEN_LOOK);
        const dnd5e = { originalActor: data.flags.dnd5e.originalActor, isPolymorphed: true, previousTokenData };
        return { _id: token.id, actorId: created.id, ...pick(data.prototypeToken, TOKEN_LOOK), flags: { dnd5e } };
      });
      return globals.canvas.scene?.updateEmbeddedDocuments("Token", updates);
    }

    /** actor.mjs#revertOriginalForm: only hit points and slots can come back. Later flags and effects are lost. */
    async revertOriginalForm(options = {}) {
      if (!this.isPolymorphed || !this.isOwner) return undefined;
      options.renderSheet ??= true;
      Hooks.callAll("dnd5e.revertOriginalForm", this, options);
      const { originalActor, previousActorIds, transformOptions } = this.flags.dnd5e;
      const { attributes, spells } = this.system;
      const update = {};
      if (transformOptions.keep.includes("hp")) update["system.attributes.hp.value"] = attributes.hp.value;
      if (transformOptions.keep.includes("tempHP")) update["system.attributes.hp.temp"] = attributes.hp.temp;
      for (const [key, { value, max }] of transformOptions.keep.includes("spells") ? Object.entries(spells) : []) {
        if (max) update[`system.spells.${key}.value`] = value;
      }
      if (this.isToken) return revertToken(this.token, update);

      const original = game.actors.get(originalActor);
      const tokens = this.getActiveTokens(true, true).map(({ id, flags }) => ({
        _id: id,
        actorId: original.id,
        ...flags.dnd5e?.previousTokenData,
        ...(game.release.generation < 14 ? { "flags.-=dnd5e": null } : { "flags.dnd5e": globals._del }),
      }));
      await globals.canvas.scene?.updateEmbeddedDocuments("Token", tokens);
      const forms = [...previousActorIds, this.id].filter((id) => id !== original.id && game.actors.has(id));
      if (game.user.isGM) await this.constructor.deleteDocuments(forms);
      else for (const id of forms) await game.actors.get(id).unsetFlag("dnd5e", "isPolymorphed");
      if (Object.keys(update).length) await original.update(update, { dnd5e: { concentrationCheck: false } });
      return original;
    }
  };
}
