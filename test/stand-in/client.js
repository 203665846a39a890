import { defineApplications } from "./apps/index.js";
import { createCanvas } from "./canvas.js";
import { createChatLog } from "./chat-log.js";
import { createConfig, createConstants } from "./constants.js";
import { defineDice } from "./dice/roll.js";
import { Backend } from "./documents/backend.js";
import { createCollections, createPacks } from "./documents/collections.js";
import { defineDocuments } from "./documents/index.js";
import { _del, _replace } from "./documents/operators.js";
import { createGame, createNotifications } from "./game.js";
import { createHooks } from "./hooks.js";
import { createNamespace } from "./namespace.js";
import { SCHEMAS } from "./schema.js";
import { loadScripts } from "./scripts.js";
import { strict } from "./strict.js";
import { createScope, domGlobals } from "./window.js";

/** One browser tab: its globals, and its two-way connection to the server. */
export class Client {
  closed = false;
  tokensByActor = new Map();
  backend = new Backend(this);
  globals = { notifications: [], sounds: [], floatingTexts: [], downloads: [], copiedTexts: [], fetchedScripts: [] };
  #requests = new Map();
  #lastRequest = 0;
  #options;
  #window;
  #up;
  #down;

  constructor(world, user, options) {
    Object.assign(this, { world, generation: world.generation, userId: user._id, userName: user.name });
    this.#options = options;
  }

  async start() {
    const { world, globals } = this;
    const connection = { userId: this.userId, send: (packet) => this.#down.send(packet) };
    this.#up = world.network.openLane(globals, (packet) => world.server.receive(connection, packet));
    this.#down = world.network.openLane(globals, (packet) => this.#receive(packet));
    // What happens while the page loads is delivered once it is ready.
    this.#down.paused = true;
    world.server.connect(connection);
    const { documents, settings } = world.server.snapshot();
    const active = documents.User.filter(({ _id }) => world.server.isActive(_id));
    this.#defineGlobals(settings);
    world.tabs.push(globals);

    for (const entry of [world.system, ...world.modules]) {
      if (entry.code === undefined) await entry.install?.(globals);
      else await this.evaluate(entry.code, { fetchScript: loadScripts(this, entry) });
    }
    const { Hooks, game } = globals;
    Hooks.callAll("init");
    Hooks.callAll("i18nInit");
    this.#loadDocuments(documents);
    for (const { _id } of active) game.users.get(_id).active = true;
    Hooks.callAll("setup");
    await this.openChatLog();
    this.viewScene(game.scenes.active ?? null);
    game.ready = true;
    this.#down.paused = false;
    Hooks.callAll("ready");
  }

  #defineGlobals(settings) {
    const { world, globals, generation } = this;
    const error = (...args) => this.report("console.error", args.find((arg) => arg instanceof Error) ?? args.join(" "));
    globals.console = { ...console, error };
    this.#window = this.#options.window ?? world.platform.openWindow(globals.console);
    Object.assign(globals, domGlobals(this.#window), world.clock.globalsFor(this), createScope(globals, this.#window), {
      Hooks: createHooks(this),
      CONST: createConstants(generation),
      CONFIG: createConfig(generation),
      leave: (options) => this.#leave(options),
      reload: () => this.#reload(),
      click: (element) => this.#click(element),
    });
    globals.game = createGame(this, settings);
    createCollections(this);
    globals.game.packs = createPacks(this);
    const parts = { documents: defineDocuments(this), dice: defineDice(this), placeables: createCanvas(this) };
    globals.foundry = createNamespace(this, { ...parts, applications: defineApplications(this) });
    globals.ui = strict("ui", { notifications: createNotifications(this), chat: createChatLog(this), windows: {} });
    const { i18n } = globals.game;
    if (generation >= 14) {
      Object.assign(globals, {
        _del,
        _replace,
        _loc: (key, data) => (data ? i18n.format(key, data) : i18n.localize(key)),
      });
    }
  }

  #loadDocuments(documents) {
    const { game, getDocumentClass } = this.globals;
    for (const [name, sources] of Object.entries(documents)) {
      const [type, collection] = [getDocumentClass(name), game[SCHEMAS[name].world]];
      for (const source of sources) collection.set(source._id, new type(source, { stored: true }));
    }
    // Preparing a synthetic actor enters its effects in the expiry registry.
    for (const scene of game.scenes) {
      for (const token of scene.tokens) if (token.delta.effects?.length) void token.actor;
    }
  }

  /** Runs a package's code, or a macro, with this client's globals in scope. */
  evaluate(code, locals = {}) {
    const scope = { ...this.globals, ...locals };
    return compile(code, Object.keys(scope))(...Object.values(scope));
  }

  /** Runs a callback whose failure, at once or later, must stop nothing else. */
  guard(source, callback) {
    try {
      const result = callback();
      if (result instanceof Promise) result.catch((error) => this.report(source, error));
      return result;
    } catch (error) {
      this.report(source, error);
      return undefined;
    }
  }

  report(source, error) {
    if (!this.closed) this.world.report(this.userName, source, error);
  }

  /** Core shows a refused write itself, and `catch` cannot stop it (Bibliosoph CHANGELOG.md). */
  banner(message) {
    this.globals.ui.notifications.error(message);
    this.report("error banner", message);
  }

  /** Tells a page that draws this tab about something that has no Foundry hook. */
  announce(name, detail) {
    this.#options.listen?.(name, detail);
  }

  send(packet) {
    if (!this.closed) this.#up.send(packet);
  }

  request(request) {
    const requestId = ++this.#lastRequest;
    this.send({ type: "write", requestId, request });
    return new Promise((resolve, reject) => this.#requests.set(requestId, { resolve, reject }));
  }

  #receive(packet) {
    if (this.closed) return;
    const waiting = this.#requests.get(packet.requestId);
    this.#requests.delete(packet.requestId);
    this.guard(`receiving a ${packet.type}`, () => {
      if (packet.type === "refusal") {
        this.banner(packet.message);
        waiting.reject(new Error(packet.message));
      } else if (packet.type === "write") {
        const result = packet.documentName === "Setting" ? this.receiveSetting(packet) : this.backend.receive(packet);
        waiting?.resolve(result);
      } else if (packet.type === "presence") {
        const user = Object.assign(this.globals.game.users.get(packet.userId), { active: packet.active });
        this.globals.Hooks.callAll("userConnected", user, packet.active);
      } else if (packet.event === "playAudio") this.receiveSound(packet.data);
      else this.receiveSocket(packet);
    });
  }

  #leave({ crash = false } = {}) {
    if (this.closed) return;
    const { world, globals } = this;
    if (!crash) this.#window.dispatchEvent(new globals.Event("pagehide"));
    this.send({ type: "disconnect" });
    this.closed = true;
    world.clock.cancelAll(this);
    world.tabs.splice(world.tabs.indexOf(globals), 1);
    if (!this.#options.window) world.platform.closeWindow(this.#window);
  }

  async #reload() {
    this.#leave();
    await this.world.settle();
    return this.world.join(this.userName);
  }

  async #click(element) {
    if (!element) throw new Error(`${this.userName} has no such element to click`);
    element.click();
    await this.world.settle();
  }
}

const compiled = new Map();

function compile(code, names) {
  if (!compiled.has(code)) compiled.set(code, new Map());
  const variants = compiled.get(code);
  const key = names.join();
  // oxlint-disable-next-line no-implied-eval
  if (!variants.has(key)) variants.set(key, new Function(key, `return (async () => { "use strict"; ${code}\n})();`));
  return variants.get(key);
}
