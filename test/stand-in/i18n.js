import { strict } from "./strict.js";
import { flattenObject } from "./utils.js";

const CORE = {
  Yes: "Yes",
  No: "No",
  Cancel: "Cancel",
  Close: "Close",
  Confirm: "Confirm",
  "SETTINGS.Save": "Save Changes",
  "SETTINGS.Title": "Game Settings",
  "CHAT.MODES.public": "Public",
  "CHAT.MODES.gm": "Private to GM",
  "CHAT.MODES.blind": "Blind to GM",
  "CHAT.MODES.self": "Only to self",
  "CHAT.MODES.ic": "In character",
};
const LOOKS_LIKE_KEY = /^[A-Za-z][\w-]*(\.[\w-]+)+$/;
const flattened = new WeakMap();

/** Plain text passes through, as in Foundry (wiki localization); a dotted key that nobody defines throws. */
export function createI18n({ system, modules, pseudoLanguage }) {
  const tables = [CORE, system.lang, ...modules.map(({ lang }) => lang)].filter(Boolean).reverse();
  for (const table of tables) {
    if (!flattened.has(table)) flattened.set(table, new Map(Object.entries(flattenObject(table))));
  }
  const lookUp = (key) => flattened.get(tables.find((table) => flattened.get(table).has(key)))?.get(key);
  const localize = (key) => {
    const text = lookUp(key);
    if (text !== undefined) return pseudoLanguage ? `⟦${text}⟧` : text;
    if (typeof key !== "string" || LOOKS_LIKE_KEY.test(key)) throw new Error(`Unknown language key "${key}"`);
    return key;
  };
  return strict("game.i18n", {
    lang: "en",
    localize,
    has: (key) => lookUp(key) !== undefined,
    format: (key, data = {}) =>
      localize(key).replace(/\{([^}]+)\}/g, (_match, name) => {
        if (data[name] === undefined) throw new Error(`No value for {${name}} in "${key}"`);
        return data[name];
      }),
    getListFormatter: ({ style = "long", type = "conjunction" } = {}) => new Intl.ListFormat("en", { style, type }),
  });
}
