import { MODULE } from "../support/table.js";

export const apiOf = (tab) => tab.game.modules.get(MODULE).api;

/** Runs an API method, and waits for the world to catch up. */
export async function call(table, tab, method, ...args) {
  const result = apiOf(tab)[method](...args);
  const outcome = Promise.allSettled([result]);
  await table.world.settle();
  await outcome;
  await table.world.settle();
  return result;
}

export const fold = (element) => element.textContent.replace(/\s+/g, " ").trim();

/** One of the module's windows, as a user works it. */
export function windowIn(table, tab, selector) {
  const root = () => tab.document.querySelector(selector);
  const field = (name) => root().querySelector(`[name="${name}"]`);
  return {
    root,
    field,
    text: (within) => fold(within ? root().querySelector(within) : root()),
    options: (name) => [...field(name).querySelectorAll("option")].map(fold),
    async fill(values) {
      for (const [name, value] of Object.entries(values)) {
        const listed = root().querySelector(
          `input[name="${name}"][value="${value}"]:is([type=radio], [type=checkbox])`,
        );
        const control = listed ?? field(name);
        if (!control) throw new Error(`The window has no field "${name}".`);
        if (listed || typeof value === "boolean") control.checked = Boolean(value);
        else control.value = String(value);
        control.dispatchEvent(new tab.Event("change", { bubbles: true }));
        await table.world.settle();
      }
    },
    async submit(values = {}) {
      await this.fill(values);
      await tab.click(root().querySelector("button[type=submit]"));
    },
    press: (label, within = root()) =>
      tab.click([...within.querySelectorAll("button")].find((button) => fold(button) === label)),
  };
}

const SELECTORS = {
  settings: ".blow-settings",
  tracker: ".blow-tracker",
  byHand: ".blow-by-hand",
  conditions: ".blow-by-hand",
};

export async function openWindow(table, name, tab = table.gm) {
  await call(table, tab, "open", name);
  return windowIn(table, tab, SELECTORS[name]);
}

export function select(table, ...names) {
  table.gm.canvas.tokens.releaseAll();
  for (const name of names) table.token(name).object.control({ releaseOthers: false });
}

export const giveRow = (table, tableId, row, name, options) =>
  call(table, table.gm, "trigger", { table: tableId, row }, table.token(name), options);

export const GRIM = {
  id: "grim",
  name: "Grim <b>Blows</b>",
  critical: {
    id: "grim-hits",
    name: "Grim Hits",
    subject: "target",
    formula: "1d4",
    rows: [
      { id: "gash", range: [1, 3], name: "Gash", does: [{ kind: "term", term: "bleed", size: 2 }] },
      { id: "crack", range: [4, 4], name: "Crack", does: [{ kind: "damage", amount: 7 }] },
    ],
  },
};
