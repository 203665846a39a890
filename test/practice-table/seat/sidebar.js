import { listPacks } from "./compendium.js";
import { draw, html, onCommand } from "./dom.js";

export function createSidebar(tab, { darkChat }) {
  const { document, game, ui } = tab;
  const panes = { chat: ui.chat.element, compendium: document.querySelector("#compendium") };
  panes.compendium.before(Object.assign(panes.chat, { tabIndex: 0 }));
  if (darkChat) panes.chat.firstElementChild.classList.replace("theme-light", "theme-dark");
  const switches = document.querySelectorAll(".sidebar-tabs [data-tab]");
  for (const pressed of switches) {
    pressed.addEventListener("click", () => {
      for (const button of switches) {
        button.ariaPressed = button === pressed;
        panes[button.dataset.tab].hidden = button !== pressed;
      }
      void ui.chat.scrollBottom();
    });
  }
  document.querySelector("#open-settings").addEventListener("click", () => game.settings.sheet.render({ force: true }));
  connectRollMode(tab);
  listPacks(tab, panes.compendium);
  void ui.chat.scrollBottom();
}

function connectRollMode({ document, game, CONFIG }) {
  const select = document.querySelector("#roll-mode select");
  const [key, modes] =
    game.release.generation < 14 ? ["rollMode", CONFIG.Dice.rollModes] : ["messageMode", CONFIG.ChatMessage.modes];
  draw(
    select,
    html`${Object.entries(modes).map(([mode, { label }]) => html`<option value="${mode}">${game.i18n.localize(label)}</option>`)}`,
  );
  select.value = game.settings.get("core", key);
  select.addEventListener("change", () => game.settings.set("core", key, select.value));
}

/** A message's menu opens on a right click, or from a button for the keyboard. */
export function addMessageMenu(tab, message) {
  const item = tab.messageElement(message.id);
  const corner = item?.querySelector(".message-metadata");
  if (!corner) return;
  draw(
    corner,
    html`<button type="button" class="icon fa-solid fa-ellipsis-vertical" aria-label="Message menu"></button>`,
  );
  const open = (event) => {
    event.preventDefault();
    const entries = tab.messageMenu(message.id);
    if (message.isOwner) entries.push({ label: "Delete", run: () => message.delete() });
    if (entries.length) showMenu(tab.document, entries, corner.getBoundingClientRect());
  };
  corner.firstElementChild.addEventListener("click", open);
  item.addEventListener("contextmenu", open);
}

function showMenu(document, entries, { bottom }) {
  document.querySelector("#context-menu")?.remove();
  const menu = document.body.appendChild(
    Object.assign(document.createElement("menu"), { id: "context-menu", popover: "manual" }),
  );
  draw(
    menu,
    html`${entries.map(({ label }, index) => html`<li class="context-item"><button type="button" data-command="run" data-id="${index}">${label}</button></li>`)}`,
  );
  menu.showPopover();
  menu.style.top = `${Math.max(0, Math.min(bottom, document.body.clientHeight - menu.offsetHeight))}px`;
  const close = () => menu.matches(":popover-open") && menu.hidePopover();
  onCommand(menu, { run: (index) => entries[index].run() });
  menu.addEventListener("click", close);
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  menu.addEventListener("focusout", ({ relatedTarget }) => menu.contains(relatedTarget) || setTimeout(close));
  menu.querySelector("button").focus();
}
