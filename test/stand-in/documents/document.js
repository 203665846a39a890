// wiki document, flags.
import { OWNERSHIP_LEVELS } from "../constants.js";
import { ownershipLevel } from "../permissions.js";
import { SCHEMAS, applyChanges, buildSource, embedsOf, fieldOf, rehearse } from "../schema.js";
import { Collection, deepClone, diffObject, getProperty } from "../utils.js";
import { _del, toWire } from "./operators.js";

export function defineDocument(client) {
  const { globals, generation } = client;
  const { rules } = client.world;
  const classOf = (name) => globals.CONFIG[name].documentClass;

  return class Document {
    /** With `stored`, the data is a source that the server has validated, and is used as it is. */
    constructor(data = {}, { parent = null, pack = null, stored = false } = {}) {
      const source = this.constructor.migrateData(stored ? data : this.constructor._fromInput(data));
      const hidden = {
        _source: stored ? source : buildSource(this.documentName, source, rules),
        parent,
        pack: pack ?? parent?.pack ?? null,
        apps: {},
      };
      for (const [key, value] of Object.entries(hidden)) Object.defineProperty(this, key, { value, writable: true });
      for (const [field] of embedsOf(this.documentName)) {
        Object.defineProperty(this, field, { value: new Collection() });
      }
      this._initialize();
      if (!parent?._initializing) this._safePrepareData();
    }

    static _fromInput(data) {
      return toWire(data instanceof Document ? data.toObject() : data, generation);
    }
    static migrateData(source) {
      return source;
    }
    static get implementation() {
      return classOf(this.documentName);
    }

    /** Copies the source onto the document. A field with a getter, such as a reference, is left to it. */
    _initialize() {
      const embeds = SCHEMAS[this.documentName].embeds ?? {};
      for (const [key, value] of Object.entries(this._source)) {
        if (!(key in embeds) && !(key in Object.getPrototypeOf(this))) this[key] = deepClone(value);
      }
      this._initializing = true;
      for (const [field, name] of Object.entries(embeds)) {
        const known = new Map(this[field].entries());
        // Refilled in place, so that a loop over the collection survives a write made inside it.
        const stored = new Set(this._source[field].map(({ _id }) => _id));
        for (const id of known.keys()) if (!stored.has(id)) this[field].delete(id);
        for (const source of this._source[field]) {
          const child = known.get(source._id);
          if (child) Object.assign(child, { _source: child.constructor.migrateData(source) })._initialize();
          this[field].set(source._id, child ?? new (classOf(name))(source, { parent: this, stored: true }));
        }
      }
      this._initializing = false;
    }
    reset() {
      this._initialize();
      this._safePrepareData();
    }
    _safePrepareData() {
      client.guard(`${this.documentName}#prepareData`, () => this.prepareData());
    }
    prepareData() {
      this.prepareBaseData();
      this.prepareEmbeddedDocuments();
      this.prepareDerivedData();
    }
    prepareBaseData() {}
    prepareEmbeddedDocuments() {
      for (const [field] of embedsOf(this.documentName)) for (const child of this[field]) child._safePrepareData();
    }
    prepareDerivedData() {}

    get documentName() {
      return this.constructor.documentName;
    }
    get id() {
      return this._source._id;
    }
    get uuid() {
      const prefix = this.parent ? `${this.parent.uuid}.` : this.pack ? `Compendium.${this.pack}.` : "";
      return `${prefix}${this.documentName}.${this.id}`;
    }
    get link() {
      return `@UUID[${this.uuid}]{${this.name}}`;
    }
    get isEmbedded() {
      return Boolean(this.parent);
    }
    get inCompendium() {
      return Boolean(this.pack);
    }
    get folder() {
      return (this.pack ? globals.game.packs.get(this.pack) : globals.game).folders.get(this._source.folder) ?? null;
    }
    get sheet() {
      return client.sheetOf(this);
    }

    getUserLevel(user = globals.game.user) {
      if (this.parent) return this.parent.getUserLevel(user);
      return this.pack && !user.isGM ? OWNERSHIP_LEVELS.OBSERVER : ownershipLevel(user, this._source);
    }
    testUserPermission(user, permission, { exact = false } = {}) {
      const wanted = OWNERSHIP_LEVELS[permission] ?? permission;
      if (typeof wanted !== "number") throw new Error(`"${permission}" is not an ownership level`);
      const level = user.isGM ? OWNERSHIP_LEVELS.OWNER : this.getUserLevel(user);
      return exact ? level === wanted : level >= wanted;
    }
    canUserModify(user) {
      return this.testUserPermission(user, "OWNER");
    }
    get isOwner() {
      return this.testUserPermission(globals.game.user, "OWNER");
    }
    get visible() {
      return this.testUserPermission(globals.game.user, "LIMITED");
    }
    get hasPlayerOwner() {
      return globals.game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
    }

    toObject() {
      return deepClone(this._source);
    }
    toJSON() {
      return this.toObject();
    }
    clone(changes = {}, { keepId = false, save = false, ...context } = {}) {
      const data = applyChanges(this.documentName, this.toObject(), toWire(changes, generation), rules);
      if (!keepId) data._id = null;
      const options = { parent: this.parent, pack: this.pack, ...context };
      return save ? this.constructor.create(data, { ...options, keepId }) : new this.constructor(data, options);
    }
    updateSource(changes = {}, { dryRun = false } = {}) {
      const diff = diffObject(this._source, toWire(changes, generation), { deletionKeys: true });
      rehearse(this.documentName, this._source, diff, rules);
      if (dryRun) return diff;
      applyChanges(this.documentName, this._source, diff, rules);
      this.reset();
      return diff;
    }

    static createDocuments(data = [], options = {}) {
      return client.backend.create(this.implementation, data, options);
    }
    static updateDocuments(updates = [], options = {}) {
      return client.backend.update(this.implementation, updates, options);
    }
    static deleteDocuments(ids = [], options = {}) {
      return client.backend.delete(this.implementation, ids, options);
    }
    static async create(data, options) {
      const created = await this.implementation.createDocuments([data].flat(), options);
      return Array.isArray(data) ? created : created[0];
    }
    async update(changes = {}, options = {}) {
      const context = { ...options, parent: this.parent, pack: this.pack };
      return (await this.constructor.updateDocuments([{ ...changes, _id: this.id }], context))[0];
    }
    async delete(options = {}) {
      return (
        await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent, pack: this.pack })
      )[0];
    }

    getEmbeddedCollection(name) {
      return this[fieldOf(this.documentName, name)];
    }
    getEmbeddedDocument(name, id, options) {
      return this.getEmbeddedCollection(name).get(id, options);
    }
    async createEmbeddedDocuments(name, data, options) {
      return classOf(name).createDocuments(data, { ...options, parent: this, pack: this.pack });
    }
    async updateEmbeddedDocuments(name, updates, options) {
      return classOf(name).updateDocuments(updates, { ...options, parent: this, pack: this.pack });
    }
    async deleteEmbeddedDocuments(name, ids, options) {
      return classOf(name).deleteDocuments(ids, { ...options, parent: this, pack: this.pack });
    }

    getFlag(scope, key) {
      checkScope(scope);
      return getProperty(this.flags[scope], key);
    }
    async setFlag(scope, key, value) {
      checkScope(scope);
      return this.update({ flags: { [scope]: { [key]: value } } });
    }
    async unsetFlag(scope, key) {
      checkScope(scope);
      const path = `flags.${scope}.${key}`;
      return this.update(generation < 14 ? { [path.replace(/[^.]+$/, "-=$&")]: null } : { [path]: _del });
    }

    async _preCreate() {}
    async _preUpdate() {}
    async _preDelete() {}
    _onCreate() {}
    _onUpdate() {}
    _onDelete() {}
    _onCreateDescendantDocuments() {}
    _onUpdateDescendantDocuments() {}
    _onDeleteDescendantDocuments() {}
    static async _onCreateOperation() {}
    static async _onUpdateOperation() {}
    static async _onDeleteOperation() {}

    render(force = false) {
      for (const app of Object.values(this.apps)) client.guard("render", () => app.render({ force }));
    }
  };

  function checkScope(scope) {
    const { game } = globals;
    if (!["core", "world", game.system.id].includes(scope) && !game.modules.get(scope)?.active) {
      throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
    }
  }
}
