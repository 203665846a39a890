// A write's way out and back: pre-hooks on the initiator, then the server, then hooks on every client (wiki document).
import { SCHEMAS, applyChanges, fieldOf, rehearse } from "../schema.js";
import { deepClone, diffObject, expandObject, isEmpty } from "../utils.js";
import { fromWire, toWire } from "./operators.js";

export class Backend {
  #client;

  constructor(client) {
    this.#client = client;
  }

  #collection(name, parent) {
    if (parent?.documentName === "Token") {
      return new Map(parent.actor?.isToken ? [[parent.actor.id, parent.actor]] : []);
    }
    return parent ? parent.getEmbeddedCollection(name) : this.#client.globals.game[SCHEMAS[name].world];
  }

  /** Always the stored document, even when the caller holds a clone or a stale parent. */
  #existing(name, id, { parent, pack }) {
    if (pack) throw new Error(`You may not modify documents in the locked compendium "${pack}"`);
    const found = this.#collection(name, parent).get(id);
    if (found) return found;
    const message = `${name} "${id}" does not exist!`;
    this.#client.banner(message);
    throw new Error(message);
  }

  async #allowed(verb, document, args, options) {
    const { game, Hooks } = this.#client.globals;
    if ((await document[`_pre${verb}`](...args, options, game.user)) === false) return false;
    return options.noHook || Hooks.call(`pre${verb}${document.documentName}`, document, ...args, options, game.user.id);
  }

  async #send(action, { documentName }, data, { parent, pack, ...options }) {
    if (pack) throw new Error(`You may not modify documents in the locked compendium "${pack}"`);
    if (!data.length) return [];
    return this.#client.request({ action, documentName, parentUuid: parent?.uuid ?? null, data, options });
  }

  async create(type, entries, given) {
    const options = { render: true, ...given };
    const data = [];
    for (const entry of entries) {
      const input = expandObject(entry.toObject?.() ?? entry);
      const document = new type(
        { ...input, _id: options.keepId ? (input._id ?? null) : null },
        { parent: options.parent },
      );
      if (await this.#allowed("Create", document, [input], options)) data.push(document._source);
    }
    return this.#send("create", type, data, options);
  }

  async update(type, updates, given) {
    const { generation, world } = this.#client;
    const options = { diff: true, recursive: true, render: true, ...given };
    const data = [];
    for (const update of updates) {
      const document = this.#existing(type.documentName, update._id, options);
      const changes = expandObject(update);
      if (!(await this.#allowed("Update", document, [changes], options))) continue;
      let { _id, ...wire } = toWire(changes, generation);
      if (options.diff && options.recursive) wire = diffObject(document._source, wire, { deletionKeys: true });
      if (!options.recursive) {
        wire = Object.fromEntries(Object.entries(wire).map(([key, value]) => [`==${key}`, value]));
      }
      if (options.diff && isEmpty(wire)) continue;
      rehearse(type.documentName, document._source, wire, world.rules);
      data.push({ ...wire, _id: document.id });
    }
    return this.#send("update", type, data, options);
  }

  async delete(type, ids, given) {
    const options = { render: true, ...given };
    const data = [];
    for (const id of options.deleteAll ? [...this.#collection(type.documentName, options.parent).keys()] : ids) {
      if (await this.#allowed("Delete", this.#existing(type.documentName, id, options), [], options)) data.push(id);
    }
    return this.#send("delete", type, data, options);
  }

  /** Stores a whole batch and prepares its documents; only then do callbacks and hooks run. */
  receive(packet) {
    const { action, documentName, parentUuid, data, userId } = packet;
    const client = this.#client;
    const { game, Hooks, CONFIG, fromUuidSync } = client.globals;
    const parent = parentUuid ? fromUuidSync(parentUuid) : null;
    const type = CONFIG[documentName].documentClass;
    const documents = this.#store(packet, parent, type);
    const ancestors = [];
    for (let ancestor = parent; ancestor; ancestor = ancestor.parent) ancestors.push(ancestor);
    const token = ancestors.find((ancestor) => ancestor.documentName === "Token");
    if (packet.delta) token.delta = deepClone((token._source.delta = packet.delta));

    // An actor's data depends on its items and effects, so it is prepared again whole.
    const owner = ancestors.findLast((ancestor) => ["Actor", "Item"].includes(ancestor.documentName));
    if (owner) owner.reset();
    else if (action === "update") for (const document of documents) document.reset();
    if (documentName === "Combatant") parent._afterCombatantsChange(packet.turn);
    for (const actor of owner ? [owner] : documents) actor._refreshDependents?.();

    const verb = action.capitalize();
    const options = { ...packet.options, action, parent };
    for (const [index, document] of documents.entries()) {
      const detail = action === "delete" ? [] : [fromWire(deepClone(data[index]), client.generation)];
      client.guard(`${documentName}#_on${verb}`, () => document[`_on${verb}`](...detail, options, userId));
      Hooks.callAll(action + documentName, document, ...(action === "update" ? detail : []), options, userId);
      if (action === "delete") for (const app of Object.values(document.apps)) void app.close();
      else if (options.render) document.render();
    }
    for (const ancestor of token === parent ? [] : ancestors) {
      const args = [parent, fieldOf(parent.documentName, documentName), documents, data, options, userId];
      client.guard(`${ancestor.documentName}#_on${verb}DescendantDocuments`, () =>
        ancestor[`_on${verb}DescendantDocuments`](...args),
      );
      if (options.render) ancestor.render();
    }
    const finished = client.guard(`${documentName}._on${verb}Operation`, () =>
      type[`_on${verb}Operation`](documents, options, game.users.get(userId)),
    );
    return Promise.allSettled([finished]).then(() => documents);
  }

  #store({ action, documentName, data }, parent, type) {
    const collection = this.#collection(documentName, parent);
    const sources =
      parent && parent.documentName !== "Token" && parent._source[fieldOf(parent.documentName, documentName)];
    return data.map((entry) => {
      if (action === "create") {
        const created = new type(deepClone(entry), { parent, stored: true });
        collection.set(created.id, created);
        if (sources) sources.push(created._source);
        return created;
      }
      const document = collection.get(entry._id ?? entry);
      if (action === "update") applyChanges(documentName, document._source, entry, this.#client.world.rules);
      else {
        collection.delete(entry);
        if (sources) sources.splice(sources.indexOf(document._source), 1);
      }
      return document;
    });
  }
}
