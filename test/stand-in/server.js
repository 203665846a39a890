import { applyDelta, recordChildren, recordUpdate } from "./delta.js";
import { isGM, mayWrite } from "./permissions.js";
import { SCHEMAS, applyChanges, buildSource, fieldOf, rehearse, sanitise } from "./schema.js";
import { keepTurn, turnOrder } from "./turn-order.js";

/** Holds the world's data, checks each write, and tells every client. A batch is stored whole or not at all. */
export class Server {
  connections = new Set();
  collections = {};
  #world;

  constructor(world, saved) {
    this.#world = world;
    this.settings = { ...saved?.settings };
    for (const [name, { world: listed }] of Object.entries(SCHEMAS)) {
      const sources = structuredClone(saved?.documents?.[name] ?? []).map((data) =>
        buildSource(name, data, world.rules),
      );
      if (listed) this.collections[name] = new Map(sources.map((source) => [source._id, source]));
    }
  }

  snapshot() {
    const documents = Object.entries(this.collections).map(([name, sources]) => [name, [...sources.values()]]);
    return JSON.parse(JSON.stringify({ documents: Object.fromEntries(documents), settings: this.settings }));
  }

  isActive(userId) {
    return [...this.connections].some((connection) => connection.userId === userId);
  }

  connect(connection) {
    if (!this.isActive(connection.userId)) {
      this.#broadcast({ type: "presence", userId: connection.userId, active: true });
    }
    this.connections.add(connection);
  }

  receive(connection, packet) {
    const { userId } = connection;
    const user = this.collections.User.get(userId);
    if (packet.type === "disconnect") {
      this.connections.delete(connection);
      // A user stays active until their last tab closes [U].
      if (!this.isActive(userId)) this.#broadcast({ type: "presence", userId, active: false });
    } else if (packet.type === "socket") this.#relay(connection, user, packet);
    else this.#answer(connection, user, packet);
  }

  #broadcast(packet, except) {
    for (const connection of this.connections) if (connection !== except) connection.send(packet);
  }

  /** No echo to the emitter, and the sender's id is appended (wiki sockets; socketlib.js). */
  #relay(connection, user, { event, data, recipients }) {
    this.#world.traffic.push({ user: user.name, kind: "socket", event, data });
    for (const other of this.connections) {
      if (other === connection || (recipients && !recipients.includes(other.userId))) continue;
      other.send({ type: "socket", event, data, userId: user._id });
    }
  }

  #answer(connection, user, { requestId, request }) {
    const entry = { user: user.name, kind: "write", ...structuredClone(request) };
    this.#world.traffic.push(entry);
    let result;
    try {
      if (this.#world.network.shouldFail(entry)) throw new Error("The write failed on the server");
      result = request.documentName === "Setting" ? this.#writeSetting(user, request) : this.#write(user, request);
    } catch (error) {
      entry.error = error.message;
      connection.send({ type: "refusal", requestId, message: error.message });
      return;
    }
    const packet = { type: "write", ...request, ...result, userId: user._id };
    connection.send({ ...packet, requestId });
    this.#broadcast(packet, connection);
    // A turn change carries its own change of world time (#12018); that it arrives second is [U].
    const delta = request.documentName === "Combat" && request.options.worldTime?.delta;
    if (delta) {
      const value = JSON.stringify(Number(this.settings["core.time"] ?? 0) + delta);
      this.settings["core.time"] = value;
      this.#broadcast({
        type: "write",
        documentName: "Setting",
        data: [{ key: "core.time", value }],
        options: {},
        userId: user._id,
      });
    }
  }

  #writeSetting(user, { data: [{ key, value, user: owner }] }) {
    if (owner ? owner !== user._id : !isGM(user)) {
      throw new Error(`User ${user.name} lacks permission to update Setting [${key}]`);
    }
    this.settings[owner ? `${key}@${owner}` : key] = value;
    return {};
  }

  /** The sources along a UUID. A token's synthetic actor is put together for the occasion. */
  #resolve(uuid) {
    const parts = uuid ? uuid.split(".") : [];
    const chain = [];
    while (parts.length) {
      const [name, id] = parts.splice(0, 2);
      const parent = chain.at(-1);
      let source;
      if (!parent) source = this.collections[name]?.get(id);
      else if (parent.name === "Token") source = this.#syntheticActor(parent.source, id);
      else source = parent.source[fieldOf(parent.name, name)].find(({ _id }) => _id === id);
      if (!source) throw new Error(`${name} "${id}" does not exist!`);
      chain.push({ name, source });
    }
    return chain;
  }

  #syntheticActor(token, id) {
    return !token.actorLink && token.actorId === id ? this.#actorOf(token) : undefined;
  }

  #actorOf({ actorId, actorLink, delta, sceneId, tokenId }) {
    const token = this.collections.Scene.get(sceneId)?.tokens.find(({ _id }) => _id === tokenId);
    if (token) return this.#actorOf(token);
    const base = this.collections.Actor.get(actorId);
    return base && delta && !actorLink ? applyDelta(base, delta) : base;
  }

  #write(user, { action, documentName, parentUuid, data, options }) {
    const { rules } = this.#world;
    const chain = this.#resolve(parentUuid);
    const parent = chain.at(-1);
    const store = this.#storeOf(parent, documentName);
    const owner = chain.findLast(({ name }) => name === "Actor")?.source ?? chain[0]?.source;
    const seen = new Set();
    const steps = data.map((entry) => {
      let target;
      if (action === "create") {
        const _id = (options.keepId && entry._id) || rules.randomID();
        target = buildSource(documentName, { ...sanitise(entry), _id }, rules);
        // dnd5e#5679
        if (store.get(_id) || seen.has(_id)) {
          throw new Error(`The _id [${_id}] already exists within the ${documentName} collection`);
        }
      } else {
        const id = entry._id ?? entry;
        target = store.get(id);
        // Bibliosoph CHANGELOG.md
        if (!target || (action === "delete" && seen.has(id))) {
          throw new Error(`${documentName} "${id}" does not exist!`);
        }
      }
      seen.add(target._id);
      const changes = action === "update" ? sanitise(entry) : undefined;
      const actorOf = (source) => this.#actorOf(source);
      if (!mayWrite({ user, action, documentName, target, changes, owner, actorOf })) {
        throw new Error(`User ${user.name} lacks permission to ${action} ${documentName} [${target._id}]`);
      }
      if (changes) rehearse(documentName, target, changes, rules);
      return { target, changes };
    });

    const order = documentName === "Combatant" && turnOrder(parent.source);
    for (const { target, changes } of steps) {
      if (action === "create") store.set(target._id, target);
      else if (action === "update") applyChanges(documentName, target, changes, rules);
      else store.delete(target._id);
    }
    const result = { data: action === "create" ? steps.map(({ target }) => target) : data };
    if (order) result.turn = parent.source.turn = keepTurn(parent.source, order);
    if (chain[1]?.name === "Token") result.delta = this.#recordDelta(chain, documentName, steps);
    return result;
  }

  #storeOf(parent, name) {
    if (!parent) return this.collections[name];
    if (parent.name === "Token") return { get: (id) => this.#syntheticActor(parent.source, id) };
    const list = parent.source[fieldOf(parent.name, name)];
    const indexOf = (id) => list.findIndex(({ _id }) => _id === id);
    return {
      get: (id) => list[indexOf(id)],
      set: (_id, source) => list.push(source),
      delete: (id) => list.splice(indexOf(id), 1),
    };
  }

  #recordDelta([, { source: token }, actor, item], documentName, steps) {
    const base = this.collections.Actor.get(token.actorId);
    if (!actor) for (const { target, changes } of steps) recordUpdate(token.delta, base, target, changes);
    else if (item) recordChildren(token.delta, base, actor.source, "items", [item.source._id]);
    else {
      recordChildren(
        token.delta,
        base,
        actor.source,
        fieldOf("Actor", documentName),
        steps.map(({ target }) => target._id),
      );
    }
    return token.delta;
  }
}
