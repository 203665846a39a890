// CONST and CONFIG: the members that dnd5e 5.3 and the DCC system's docs (V13.md, V14.md) show.
import { strict } from "./strict.js";

export const USER_ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };
export const OWNERSHIP_LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
export const ROLL_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

export const createConstants = (generation) =>
  strict("CONST", {
    USER_ROLES,
    DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP_LEVELS,
    ACTIVE_EFFECT_MODES: { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 },
    ...(generation >= 14 && { ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 } }),
    CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
    DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
    TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
    TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
    TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
    TABLE_RESULT_TYPES: { TEXT: "text", DOCUMENT: "document" },
    GRID_TYPES: { GRIDLESS: 0, SQUARE: 1 },
  });

/** On 14 the list is keyed by id and still works as an array (#13122). */
function keyedById(list) {
  const indexOf = (id) => list.findIndex((status) => status.id === id);
  const isId = (key) => typeof key === "string" && !(key in list) && !/^\d+$/.test(key);
  return new Proxy(list, {
    get: (_list, key) => (isId(key) ? list[indexOf(key)] : list[key]),
    has: (_list, key) => key in list || indexOf(key) >= 0,
    set(_list, key, value) {
      list[isId(key) ? (indexOf(key) < 0 ? list.length : indexOf(key)) : key] = value;
      return true;
    },
  });
}

export function createConfig(generation) {
  const modern = generation >= 14;
  const labelled = (keys) =>
    Object.fromEntries(keys.map((key) => [key, { label: `CHAT.MODES.${ROLL_MODES[key] ?? key}` }]));
  let statuses;
  const config = strict("CONFIG", {
    debug: { hooks: false },
    time: { roundTime: 0, turnTime: 0 },
    sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
    specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
    get statusEffects() {
      return statuses;
    },
    set statusEffects(list) {
      statuses = modern ? keyedById(Object.values(list)) : list;
    },
    Dice: strict("CONFIG.Dice", modern ? {} : { rollModes: labelled(Object.keys(ROLL_MODES)) }),
    ChatMessage: strict("CONFIG.ChatMessage", modern ? { modes: labelled([...Object.values(ROLL_MODES), "ic"]) } : {}),
    ActiveEffect: strict(
      "CONFIG.ActiveEffect",
      modern ? { expiryAction: "update", expiryEvents: {}, changeTypes: {} } : { legacyTransferral: false },
    ),
    Combat: strict("CONFIG.Combat", { initiative: { formula: "1d20", decimals: 2 } }),
  });
  const icons = {
    dead: "skull",
    unconscious: "unconscious",
    stun: "daze",
    prone: "falling",
    blind: "blind",
    invisible: "invisible",
  };
  config.statusEffects = Object.entries(icons).map(([id, icon]) => ({
    id,
    name: id.capitalize(),
    img: `icons/svg/${icon}.svg`,
  }));
  return config;
}
