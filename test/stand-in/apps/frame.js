import { escapeHTML } from "../utils.js";

/** A window's header and content, with the class names that dnd5e's less/v2/apps.less styles. */
export function fillFrame(frame, { icon, contentTag, contentClasses }) {
  const control = (action, glyph, label) =>
    `<button type="button" class="header-control icon fa-solid ${glyph}" data-action="${action}" aria-label="${label}"></button>`;
  frame.innerHTML = `<header class="window-header" role="none">
      <i class="window-icon ${escapeHTML(icon || "hidden")}" aria-hidden="true"></i><h2 class="window-title"></h2>
      ${control("toggleControls", "fa-ellipsis-vertical", "Toggle Controls")}${control("close", "fa-xmark", "Close Window")}
    </header>
    <menu class="controls-dropdown"></menu>
    <${contentTag} class="${["window-content", ...contentClasses].join(" ")}"></${contentTag}>`;
  const find = (selector) => frame.querySelector(selector);
  return {
    header: find(".window-header"),
    title: find(".window-title"),
    controls: find("[data-action=toggleControls]"),
    close: find("[data-action=close]"),
    controlsDropdown: find(".controls-dropdown"),
    content: find(".window-content"),
  };
}

export function fillControls({ controls: toggle, controlsDropdown }, controls, { game, guard }) {
  toggle.hidden = !controls.length;
  controlsDropdown.innerHTML = controls
    .map(
      ({ action = "", icon = "", label }) => `<li class="header-control" data-action="${escapeHTML(action)}">
        <button type="button" class="control"><i class="control-icon ${escapeHTML(icon)}" aria-hidden="true"></i>
        <span class="control-label">${escapeHTML(game.i18n.localize(label))}</span></button></li>`,
    )
    .join("");
  for (const [index, item] of [...controlsDropdown.children].entries()) {
    item.addEventListener("click", (event) => {
      controlsDropdown.classList.remove("expanded");
      guard("header control", () => controls[index].onClick?.(event));
    });
  }
}
