import { createGrid } from "../geometry.js";
import { applyDelta } from "../delta.js";
import { buildSource } from "../schema.js";

export function defineScene(client, Document) {
  const { globals } = client;
  const { CONFIG, game } = globals;

  class Scene extends Document {
    static documentName = "Scene";

    get isView() {
      return globals.canvas.scene === this;
    }
    prepareBaseData() {
      const { width, height } = this;
      this.grid = createGrid(this._source.grid);
      const { size, distance } = this.grid;
      this.dimensions = { width, height, size, distance, sceneX: 0, sceneY: 0, sceneWidth: width, sceneHeight: height };
    }
    async activate() {
      const others = game.scenes.filter((scene) => scene.active && scene !== this);
      await this.constructor.updateDocuments([
        ...others.map(({ id }) => ({ _id: id, active: false })),
        { _id: this.id, active: true },
      ]);
      return this;
    }
    async view() {
      client.viewScene(this);
      return this;
    }
    async _preCreate(data, options, user) {
      // A world's first scene becomes the active one [U].
      if (!("active" in data) && !game.scenes.active) this.updateSource({ active: true });
      return super._preCreate(data, options, user);
    }
    _onCreate() {
      if (this.active) client.viewScene(this);
    }
    _onUpdate(changed) {
      if (changed.active) client.viewScene(this);
    }
    _onDelete() {
      if (this.isView) client.viewScene(null);
    }
  }

  class TokenDocument extends Document {
    static documentName = "Token";

    _initialize() {
      super._initialize();
      const { tokensByActor } = client;
      if (this.id && this.parent) {
        tokensByActor.set(this.actorId, (tokensByActor.get(this.actorId) ?? new Set()).add(this));
      }
      this._refreshActor();
    }
    get _isStored() {
      return game.scenes.get(this.parent?.id)?.tokens.get(this.id) === this;
    }
    get baseActor() {
      return game.actors.get(this.actorId) ?? null;
    }
    get isLinked() {
      return this.actorLink;
    }
    /** An unlinked token's actor is synthetic, and shares the base actor's id (starfinder#1631). */
    get actor() {
      if (this.actorLink || !this.baseActor) return this.baseActor;
      if (!this._synthetic) {
        const value = new CONFIG.Actor.documentClass(syntheticSource(this), { parent: this, stored: true });
        Object.defineProperty(this, "_synthetic", { value, configurable: true });
      }
      return this._synthetic;
    }
    _refreshActor() {
      const actor = this._synthetic;
      if (!actor) return;
      if (this.actorLink || this.baseActor?.id !== actor.id) delete this._synthetic;
      else Object.assign(actor, { _source: actor.constructor.migrateData(syntheticSource(this)) }).reset();
    }
    get object() {
      return this._isStored && this.parent.isView ? client.placeableOf(this) : null;
    }
    get combatant() {
      return game.combat?.getCombatantsByToken(this)[0] ?? null;
    }
    get inCombat() {
      return Boolean(this.combatant);
    }
    getUserLevel(user) {
      return this.actor?.getUserLevel(user) ?? 0;
    }
    hasStatusEffect(statusId) {
      return this.actor?.statuses.has(statusId) ?? false;
    }
    getSize() {
      const { size } = this.parent.grid;
      return { width: this.width * size, height: this.height * size };
    }
    getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation } = {}) {
      const { width, height } = this.getSize();
      return { x: x + width / 2, y: y + height / 2, elevation };
    }
    /** Resolves to a boolean (#11843). A wall stops the whole move here; Foundry goes as far as it can. */
    async move(waypoints, options = {}) {
      const { x = this.x, y = this.y, elevation = this.elevation } = [waypoints].flat().at(-1);
      const path = [this.getCenterPoint(), this.getCenterPoint({ x, y })];
      const blocked = CONFIG.Canvas.polygonBackends.move.testCollision(...path, { type: "move", mode: "any" });
      if (blocked && !options.constrainOptions?.ignoreWalls) return false;
      return Boolean(await this.update({ x, y, elevation }, options));
    }
    _onDelete({ replacements = {} }, userId) {
      client.forgetToken(this);
      client.tokensByActor.get(this.actorId)?.delete(this);
      // Its combatants go with it, or move to its replacement (dnd5e actor.mjs revertOriginalForm) [U].
      const tokenId = replacements[this.id]?.split(".").pop();
      if (userId !== game.user.id) return;
      for (const combat of game.combats) {
        const ids = combat.getCombatantsByToken(this).map(({ id }) => id);
        const moved = ids.map((_id) => ({ _id, tokenId }));
        if (tokenId) client.guard("Token#_onDelete", () => combat.updateEmbeddedDocuments("Combatant", moved));
        else if (ids.length) client.guard("Token#_onDelete", () => combat.deleteEmbeddedDocuments("Combatant", ids));
      }
    }
  }

  const syntheticSource = (token) =>
    buildSource("Actor", applyDelta(token.baseActor._source, token._source.delta), client.world.rules);

  class WallDocument extends Document {
    static documentName = "Wall";
  }

  return { Scene, TokenDocument, WallDocument };
}
