import { createI18n } from "./i18n.js";
import { createSettings } from "./settings.js";
import { strict } from "./strict.js";
import { Collection, deepClone } from "./utils.js";

const BUILDS = { 13: 351, 14: 360 };

/** `game`, without its collections. */
export function createGame(client, storedSettings) {
  const { world, globals, generation } = client;
  const version = `${generation}.${BUILDS[generation]}`;
  const game = strict("game", {
    ready: false,
    paused: false,
    version,
    release: { generation, build: BUILDS[generation], version },
    world: { id: "stand-in", title: "Stand-in" },
    userId: client.userId,
    system: deepClone(world.system.manifest),
    modules: new Collection(
      world.modules.map(({ manifest }) => [manifest.id, { ...deepClone(manifest), active: true }]),
    ),
    i18n: createI18n(world),
    settings: createSettings(client, storedSettings),
    socket: createSocket(client),
    // Dice So Nice sets this; packages test for it without asking first.
    dice3d: undefined,
    clipboard: { copyPlainText: async (text) => void globals.copiedTexts.push(text) },
    get user() {
      return this.users.get(client.userId) ?? null;
    },
    get combat() {
      return this.combats.viewed;
    },
  });

  let worldTime = Number(storedSettings["core.time"] ?? 0);
  game.time = strict("game.time", {
    get worldTime() {
      return worldTime;
    },
    get serverTime() {
      return world.clock.now;
    },
    advance: (seconds, options) => game.settings.set("core", "time", worldTime + seconds, options),
    set: (time, options) => game.settings.set("core", "time", time, options),
  });
  game.settings.register("core", "time", {
    scope: "world",
    default: 0,
    onChange(time, options, userId) {
      const delta = time - worldTime;
      worldTime = time;
      void globals.ActiveEffect.registry?.refresh("updateWorldTime");
      globals.Hooks.callAll("updateWorldTime", time, delta, options, userId);
    },
  });
  game.settings.register("core", "combatTrackerConfig", { scope: "world", default: { skipDefeated: false } });
  // On 14 the old setting can read null (swnr#231).
  game.settings.register("core", "rollMode", { default: generation < 14 ? "publicroll" : null });
  if (generation >= 14) game.settings.register("core", "messageMode", { default: "public" });
  return game;
}

/** A package's channel needs `socket: true` in its manifest (wiki sockets). */
function createSocket(client) {
  const { system, modules } = client.world;
  const channels = [system, ...modules]
    .filter(({ manifest }) => manifest.socket)
    .map((entry) => `${entry === system ? "system" : "module"}.${entry.manifest.id}`);
  let listeners = [];
  client.receiveSocket = ({ event, data, userId }) => {
    for (const entry of listeners) {
      if (entry.event === event) client.guard(`socket ${event}`, () => entry.listener(data, userId));
    }
  };
  return strict("game.socket", {
    id: client.world.rules.randomID(20),
    connected: true,
    on: (event, listener) => void (listeners = [...listeners, { event, listener }]),
    off: (event, listener) =>
      void (listeners = listeners.filter(
        (entry) => entry.event !== event || (listener && entry.listener !== listener),
      )),
    emit(event, data, options) {
      if (!channels.includes(event)) throw new Error(`No package has declared the socket "${event}"`);
      client.send({ type: "socket", event, data, recipients: options?.recipients });
    },
  });
}

export function createNotifications(client) {
  const { game, notifications } = client.globals;
  function notify(text, type = "info", { localize, format, progress, permanent } = {}) {
    const wording = (message, data) =>
      data ? game.i18n.format(message, data) : localize ? game.i18n.localize(message) : message;
    const entry = { type, message: wording(text?.message ?? String(text), format) };
    const handle = {
      ...entry,
      id: notifications.push(entry),
      active: true,
      pct: 0,
      progress,
      permanent,
      update({ message, pct = handle.pct, format: data }) {
        if (!progress) throw new Error("Only a progress notification can be updated");
        if (message) handle.message = entry.message = wording(message, data);
        handle.pct = entry.pct = pct;
        client.announce("notification", handle);
      },
      remove() {
        handle.active = false;
        client.announce("notification", handle);
      },
    };
    client.announce("notification", handle);
    return handle;
  }
  const as = (type) => (text, options) => notify(text, type, options);
  return strict("ui.notifications", {
    notify,
    info: as("info"),
    warn: as("warning"),
    error: as("error"),
    success: as("success"),
    update: (handle, update) => handle.update(update),
    remove: (handle) => handle.remove(),
  });
}
