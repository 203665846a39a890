// As dnd5e's module/documents/actor/actor.mjs and item.mjs extend them.
import { CHANGE_TYPES } from "../effect-schema.js";
import { expandObject, getProperty } from "../utils.js";

export function defineActor(client, Document) {
  const { globals, generation } = client;
  const { CONFIG, game } = globals;

  class Actor extends Document {
    static documentName = "Actor";

    get isToken() {
      return this.parent?.documentName === "Token";
    }
    get token() {
      return this.isToken ? this.parent : null;
    }
    get itemTypes() {
      const types = Object.fromEntries(Object.keys(client.world.rules.types.Item ?? {}).map((type) => [type, []]));
      for (const item of this.items) (types[item.type] ??= []).push(item);
      return types;
    }
    get inCombat() {
      return Boolean(game.combat?.getCombatantsByActor(this).length);
    }
    get appliedEffects() {
      return [...this.allApplicableEffects()].filter((effect) => effect.active);
    }
    get temporaryEffects() {
      return this.appliedEffects.filter((effect) => effect.isTemporary);
    }
    *allApplicableEffects() {
      yield* this.effects;
      for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
    }
    getUserLevel(user = game.user) {
      return this.isToken ? (this.ownership[user.id] ?? this.ownership.default) : super.getUserLevel(user);
    }
    getRollData() {
      return this.system;
    }

    prepareData() {
      this.statuses = new Set();
      this.overrides = {};
      super.prepareData();
      if (generation >= 14) this.applyActiveEffects("final");
    }
    prepareEmbeddedDocuments() {
      super.prepareEmbeddedDocuments();
      this.applyActiveEffects(generation >= 14 ? "initial" : undefined);
    }
    applyActiveEffects(phase) {
      const changes = this.appliedEffects.flatMap((effect) => {
        if (phase !== "final") for (const status of effect.statuses) this.statuses.add(status);
        return (generation < 14 ? effect.changes : effect.system.changes)
          .filter((change) => change.key && change.phase === phase)
          .map((change) => {
            const mode = change.mode ?? CHANGE_TYPES.indexOf(change.type === "subtract" ? "add" : change.type);
            return { ...change, effect, priority: change.priority ?? mode * 10 };
          });
      });
      const overrides = {};
      for (const change of changes.sort((a, b) => a.priority - b.priority)) {
        const { effect } = change;
        const apply = () =>
          generation < 14 ? effect.apply(this, change) : effect.constructor.applyChange(this, change);
        Object.assign(overrides, client.guard(`effect "${effect.name}"`, apply));
      }
      globals.foundry.utils.mergeObject(this.overrides, expandObject(overrides));
    }

    /** Finds a status by its fixed id when it has one, so a module's own effect is left alone (dnd5e utils.mjs). */
    async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
      const status = CONFIG.statusEffects.find(({ id }) => id === statusId);
      if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect`);
      const existing = this.effects.filter((effect) =>
        status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(statusId),
      );
      if (existing.length) {
        if (!active) {
          await this.deleteEmbeddedDocuments(
            "ActiveEffect",
            existing.map(({ id }) => id),
          );
        }
        return Boolean(active);
      }
      if (active === false) return undefined;
      const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(statusId);
      if (overlay) effect.updateSource({ "flags.core.overlay": true });
      return effect.constructor.create(effect, { parent: this, keepId: true });
    }
    async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
      const path = `system.${attribute}${isBar ? ".value" : ""}`;
      const wanted = value + (isDelta ? getProperty(this, path) : 0);
      return this.update({ [path]: isBar ? Math.clamp(wanted, 0, getProperty(this.system, attribute).max) : wanted });
    }

    getDependentTokens({ linked = false } = {}) {
      if (this.isToken) return [this.token];
      const tokens = [...(client.tokensByActor.get(this.id) ?? [])];
      return tokens.filter((token) => token.actorId === this.id && token._isStored && (!linked || token.actorLink));
    }
    getActiveTokens(linked = false, document = false) {
      const tokens = this.getDependentTokens({ linked }).filter((token) => token.parent === globals.canvas.scene);
      return document ? tokens : tokens.map((token) => token.object);
    }
    async getTokenDocument(data = {}, options = {}) {
      const {
        randomImg: _random,
        appendNumber: _number,
        prependAdjective: _adjective,
        ...prototype
      } = this._source.prototypeToken;
      const source = { texture: { src: this.img }, ...prototype, name: prototype.name || this.name, actorId: this.id };
      return new CONFIG.Token.documentClass(
        globals.foundry.utils.mergeObject(source, data, { inplace: false }),
        options,
      );
    }
    _refreshDependents() {
      if (!this.isToken) for (const token of this.getDependentTokens()) token._refreshActor();
    }
  }

  class Item extends Document {
    static documentName = "Item";

    get actor() {
      return this.parent instanceof Actor ? this.parent : null;
    }
    get isOwned() {
      return Boolean(this.actor);
    }
    get transferredEffects() {
      return this.effects.filter((effect) => effect.transfer);
    }
    getRollData() {
      return this.system;
    }
  }

  return { Actor, Item };
}
