// The world's collections and its read-only compendium packs (wiki CompendiumCollection).
import { SCHEMAS, buildSource } from "../schema.js";
import { Collection, getProperty, setProperty } from "../utils.js";

export function createCollections({ globals }) {
  const { game } = globals;

  class WorldCollection extends Collection {
    constructor(documentName) {
      super();
      this.documentName = documentName;
    }
    get documentClass() {
      return globals.getDocumentClass(this.documentName);
    }
    fromCompendium(document, { keepId = false } = {}) {
      const data = { ...(document.toObject?.() ?? document), folder: null, ownership: { default: 0 } };
      if (!keepId) delete data._id;
      if (document.pack) data._stats.compendiumSource = document.uuid;
      return data;
    }
    async importFromCompendium(pack, id, changes = {}, options = {}) {
      const data = this.fromCompendium(await pack.getDocument(id), options);
      return this.documentClass.create(globals.foundry.utils.mergeObject(data, changes), options);
    }
  }

  const special = {
    User: class Users extends WorldCollection {
      get players() {
        return this.filter((user) => !user.isGM);
      }
      /** A full GM before an assistant (#11242), then by id. */
      get activeGM() {
        return this.getDesignatedUser((user) => user.active && user.isGM);
      }
      getDesignatedUser(test) {
        return this.filter(test).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
      }
    },
    Scene: class Scenes extends WorldCollection {
      get active() {
        return this.find((scene) => scene.active);
      }
      get viewed() {
        return globals.canvas.scene ?? undefined;
      }
      get current() {
        return this.viewed ?? this.active;
      }
    },
    Combat: class CombatEncounters extends WorldCollection {
      get combats() {
        return this.filter((combat) => !combat.scene || combat.scene === game.scenes.current);
      }
      get active() {
        return this.combats.find((combat) => combat.active);
      }
      get viewed() {
        return this.active ?? this.combats[0] ?? null;
      }
    },
  };

  for (const [name, { world }] of Object.entries(SCHEMAS)) {
    if (world) game[world] = new (special[name] ?? WorldCollection)(name);
  }
}

export function createPacks({ globals, world }) {
  class CompendiumCollection extends Collection {
    locked = true;
    #entries;

    constructor(metadata, entries) {
      super();
      const isFolder = ({ _key }) => _key?.startsWith("!folders!");
      this.#entries = new Map(entries.filter((entry) => !isFolder(entry)).map((entry) => [entry._id, entry]));
      Object.assign(this, { metadata, collection: metadata.id, documentName: metadata.type, title: metadata.label });
      this.folders = new Collection(
        entries.filter(isFolder).map((folder) => [folder._id, { ...folder, id: folder._id }]),
      );
      this.index = new Collection();
      for (const { _id, name, img, type, folder, sort } of this.#entries.values()) {
        this.index.set(_id, { _id, name, img, type, folder, sort, uuid: this.getUuid(_id) });
      }
    }
    get visible() {
      return globals.game.user.isGM || this.metadata.ownership?.PLAYER !== "NONE";
    }
    getUuid(id) {
      return `Compendium.${this.collection}.${this.documentName}.${id}`;
    }
    async getIndex({ fields = [] } = {}) {
      for (const [id, entry] of this.#entries) {
        for (const field of fields) setProperty(this.index.get(id), field, structuredClone(getProperty(entry, field)));
      }
      return this.index;
    }
    async getDocument(id) {
      if (!this.#entries.has(id)) return null;
      if (!this.has(id)) {
        const source = buildSource(this.documentName, structuredClone(this.#entries.get(id)), world.rules);
        this.set(
          id,
          new (globals.getDocumentClass(this.documentName))(source, { pack: this.collection, stored: true }),
        );
      }
      return this.get(id);
    }
    async getDocuments() {
      return Promise.all([...this.#entries.keys()].map((id) => this.getDocument(id)));
    }
  }

  const packs = new Collection();
  for (const entry of [world.system, ...world.modules]) {
    const { id: packageName, packs: listed = [] } = entry.manifest;
    for (const pack of listed) {
      const packageType = entry === world.system ? "system" : "module";
      const metadata = { ...pack, id: `${packageName}.${pack.name}`, packageName, packageType };
      packs.set(metadata.id, new CompendiumCollection(metadata, entry.packs?.[pack.name] ?? []));
    }
  }
  return packs;
}
