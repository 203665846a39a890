// wiki settings
import { strict } from "./strict.js";
import { deepClone } from "./utils.js";

export function createSettings(client, stored) {
  const { Hooks } = client.globals;
  const local = (client.world.clientSettings[client.userId] ??= {});
  const settings = new Map();
  const menus = new Map();
  const configOf = (namespace, key) => {
    const config = settings.get(`${namespace}.${key}`);
    if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
    return config;
  };
  const read = (config) => {
    const json = { client: local[config.id], user: stored[`${config.id}@${client.userId}`], world: stored[config.id] }[
      config.scope
    ];
    if (json === undefined) return deepClone(config.default ?? null);
    const value = JSON.parse(json);
    return [String, Number, Boolean].includes(config.type) && value !== null ? config.type(value) : value;
  };
  const announce = (config, ...rest) =>
    client.guard(`onChange ${config.id}`, () => config.onChange?.(read(config), ...rest));

  client.receiveSetting = ({ data: [{ key, value, user }], options, userId }) => {
    const slot = user ? `${key}@${user}` : key;
    const [existed, config] = [slot in stored, settings.get(key)];
    stored[slot] = value;
    if (config && (!user || user === client.userId)) announce(config, options, userId);
    const setting = { key, value: JSON.parse(value), user: user ?? null };
    if (existed) Hooks.callAll("updateSetting", setting, { value }, options, userId);
    else Hooks.callAll("createSetting", setting, options, userId);
  };

  return strict("game.settings", {
    settings,
    menus,
    register(namespace, key, config) {
      const id = `${namespace}.${key}`;
      const scope = config.scope ?? "client";
      if (!["client", "world", "user"].includes(scope)) throw new Error(`"${scope}" is not a setting scope`);
      settings.set(id, { ...config, scope, namespace, key, id });
    },
    registerMenu(namespace, key, config) {
      if (!(config.type?.prototype instanceof client.globals.foundry.applications.api.ApplicationV2)) {
        throw new Error("A settings menu's type must be an ApplicationV2 subclass");
      }
      menus.set(`${namespace}.${key}`, { ...config, namespace, key });
    },
    get: (namespace, key) => read(configOf(namespace, key)),
    async set(namespace, key, value, options = {}) {
      const config = configOf(namespace, key);
      const json = JSON.stringify(value ?? config.default ?? null);
      if (config.scope === "client") {
        local[config.id] = json;
        announce(config, options);
        return value;
      }
      if (!client.globals.game.ready) throw new Error("You may not set a World-level Setting before the Game is ready");
      const user = config.scope === "user" ? client.userId : undefined;
      if (json === stored[user ? `${config.id}@${user}` : config.id]) return value;
      await client.request({
        action: "update",
        documentName: "Setting",
        data: [{ key: config.id, value: json, user }],
        options,
      });
      return value;
    },
  });
}
