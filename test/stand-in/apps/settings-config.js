import { escapeHTML } from "../utils.js";

/** The window that lists every package's settings and menus (wiki settings). */
export function defineSettingsConfig(client, ApplicationV2) {
  const { game } = client.globals;
  const text = (key = "") => escapeHTML(game.i18n.localize(key));
  const listed = () =>
    [...game.settings.settings.values()].filter(({ config, scope }) => config && (scope !== "world" || game.user.isGM));

  function control({ id, namespace, key, type, choices, range }) {
    const value = game.settings.get(namespace, key);
    const named = `id="setting-${id}" name="${id}"`;
    if (type === Boolean) return `<input type="checkbox" ${named} ${value ? "checked" : ""}>`;
    if (choices) {
      const option = ([choice, label]) =>
        `<option value="${escapeHTML(choice)}" ${choice === String(value) ? "selected" : ""}>${text(label)}</option>`;
      return `<select ${named} data-dtype="${type?.name}">${Object.entries(choices).map(option).join("")}</select>`;
    }
    const limits = Object.entries(range ?? {}).map(([name, limit]) => `${name}="${limit}"`);
    return `<input type="${type === Number ? "number" : "text"}" ${named} ${limits.join(" ")} value="${escapeHTML(value ?? "")}">`;
  }
  const group = (label, field, hint) =>
    `<div class="form-group">${label}<div class="form-fields">${field}</div><p class="hint">${text(hint)}</p></div>`;
  const settingRow = (setting) =>
    group(`<label for="setting-${setting.id}">${text(setting.name)}</label>`, control(setting), setting.hint);
  const menuRow = ({ namespace, key, name, label, icon = "", hint }) =>
    group(
      `<span class="label">${text(name)}</span>`,
      `<button type="button" data-action="openSubmenu" data-key="${namespace}.${key}">
        <i class="${escapeHTML(icon)}" aria-hidden="true"></i> ${text(label)}</button>`,
      hint,
    );

  return class SettingsConfig extends ApplicationV2 {
    static DEFAULT_OPTIONS = {
      id: "settings-config",
      tag: "form",
      window: { title: "SETTINGS.Title", icon: "fa-solid fa-gears", contentClasses: ["standard-form"] },
      position: { width: 620 },
      actions: {
        openSubmenu: (_event, button) =>
          new (game.settings.menus.get(button.dataset.key).type)().render({ force: true }),
      },
      form: {
        closeOnSubmit: true,
        async handler(_event, _form, { object }) {
          for (const { id, namespace, key } of listed()) {
            if (id in object && object[id] !== game.settings.get(namespace, key)) {
              await game.settings.set(namespace, key, object[id]);
            }
          }
        },
      },
    };

    async _renderHTML() {
      const menus = [...game.settings.menus.values()].filter(({ restricted }) => !restricted || game.user.isGM);
      const sections = [...game.modules, game.system].map(({ id, title = id }) => {
        const own = ({ namespace }) => namespace === id;
        const rows = [...menus.filter(own).map(menuRow), ...listed().filter(own).map(settingRow)].join("");
        return rows && `<fieldset data-category="${id}"><legend>${escapeHTML(title)}</legend>${rows}</fieldset>`;
      });
      return `<div class="scrollable standard-form">${sections.join("")}</div>
        <footer class="form-footer"><button type="submit">${text("SETTINGS.Save")}</button></footer>`;
    }
  };
}
