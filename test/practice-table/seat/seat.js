import { createActions } from "./actions.js";
import { createMap } from "./map.js";
import { showNotification } from "./notifications.js";
import { addMessageMenu, createSidebar } from "./sidebar.js";
import { createTracker } from "./tracker.js";

const DRAWN = ["Actor", "Item", "ActiveEffect", "Token", "Wall", "Combat", "Combatant"];
const CHANGES = ["create", "update", "delete"].flatMap((action) => DRAWN.map((name) => action + name));

/** Foundry's cascade layers: a module's styles outrank the system's (wiki css-cascade-layers). */
function addPackageStyles({ system, modules }, document) {
  const imports = modules.flatMap(({ manifest: { id, styles = [] } }) =>
    styles.map((style) => `@import url("modules/${id}/${style.src ?? style}") layer(${style.layer ?? "modules"});`),
  );
  const textContent = `${imports.join("\n")}\n@layer system { ${system.styles.join("\n")} }`;
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
}

/** Joins the world in a frame that shows seat.html, and keeps the frame up to date. */
export async function openSeat(world, name, window, { darkChat }) {
  const { document } = window;
  addPackageStyles(world, document);
  const listeners = { notification: (notification) => showNotification(document, notification) };
  const tab = await world.join(name, { window, listen: (event, detail) => listeners[event]?.(detail) });

  document.querySelector("#seat-name").textContent = `${name}'s seat`;
  createSidebar(tab, { darkChat });
  const map = createMap(tab);
  const panels = [map.redraw, createTracker(tab), createActions(tab, map)];
  listeners.floatingText = map.floatText;
  listeners.message = ({ message, isNew }) => {
    addMessageMenu(tab, message);
    if (isNew || message === tab.game.messages.contents.at(-1)) void tab.ui.chat.scrollBottom();
  };
  for (const message of tab.game.messages) addMessageMenu(tab, message);

  let pending = false;
  const redraw = () => {
    if (pending) return;
    pending = true;
    queueMicrotask(() => {
      pending = false;
      if (tab.canvas.ready) for (const panel of panels) panel();
    });
  };
  for (const hook of [...CHANGES, "canvasReady", "controlToken", "targetToken", "updateWorldTime"]) {
    tab.Hooks.on(hook, redraw);
  }
  redraw();
  return tab;
}
