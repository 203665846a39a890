import { escapeHTML } from "../../stand-in/utils.js";

class Markup {
  constructor(text) {
    this.text = text;
  }
}

function asMarkup(value) {
  if (Array.isArray(value)) return value.map(asMarkup).join("");
  return value instanceof Markup ? value.text : escapeHTML(value ?? "");
}

/** A template tag that escapes whatever is put into it, except other `html` results. */
export const html = (strings, ...values) => new Markup(String.raw({ raw: strings }, ...values.map(asMarkup)));

/** Replaces an element's content, keeping the keyboard on the control that had it. */
export function draw(element, markup) {
  const focused = element.ownerDocument.activeElement;
  const key = element.contains(focused) && JSON.stringify(focused.dataset);
  element.innerHTML = markup.text;
  if (key) [...element.querySelectorAll("button")].find((button) => JSON.stringify(button.dataset) === key)?.focus();
}

/** Runs `commands[name](id, event)` for a click on `[data-command]` inside the element. */
export function onCommand(element, commands) {
  element.addEventListener("click", (event) => {
    const { command, id } = event.target.closest("[data-command]")?.dataset ?? {};
    commands[command]?.(id, event);
  });
}
