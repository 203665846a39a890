// wiki dialogv2; string content is sanitised (#12072).
import { cleanHTML, escapeHTML } from "../utils.js";
import { FormDataExtended } from "./form-data.js";

export function defineDialog(client, ApplicationV2) {
  const { game } = client.globals;

  return class DialogV2 extends ApplicationV2 {
    static DEFAULT_OPTIONS = {
      id: "dialog-{id}",
      classes: ["dialog"],
      tag: "dialog",
      form: { closeOnSubmit: true },
    };

    _initializeApplicationOptions(given) {
      const options = super._initializeApplicationOptions(given);
      if (!options.buttons?.length) throw new Error("You must define at least one entry in options.buttons");
      options.buttons = Object.fromEntries(options.buttons.map((button) => [button.action, button]));
      options.content = options.content?.innerHTML ?? cleanHTML(options.content ?? "");
      return options;
    }
    async _renderHTML() {
      const buttons = Object.values(this.options.buttons);
      const preferred = buttons.find((button) => button.default) ?? buttons[0];
      const draw = (button) => `<button type="${button.type ?? "submit"}" data-action="${escapeHTML(button.action)}"
        class="${escapeHTML(button.class ?? "")}" ${button === preferred ? "autofocus" : ""} ${button.disabled ? "disabled" : ""}>
        ${button.icon ? `<i class="${escapeHTML(button.icon)}" aria-hidden="true"></i>` : ""}
        <span>${escapeHTML(game.i18n.localize(button.label))}</span></button>`;
      return `<form class="dialog-form standard-form"><div class="dialog-content standard-form">${this.options.content}</div>
        <footer class="form-footer">${buttons.map(draw).join("")}</footer></form>`;
    }
    async _onFirstRender() {
      this.element.setAttribute("aria-label", this.title);
      this.element[this.options.modal ? "showModal" : "show"]();
      this.element.addEventListener("submit", (event) => event.preventDefault());
      this.element.addEventListener("keydown", (event) => event.key === "Escape" && void this.close());
    }
    async _onClickAction(event, target) {
      const button = this.options.buttons[target.dataset.action];
      if (!button) return;
      event.preventDefault();
      const result = (await button.callback?.(event, target, this)) ?? button.action;
      await this.options.submit?.(result, this);
      if (this.options.form.closeOnSubmit) await this.close({ submitted: true });
    }

    static wait({ rejectClose = false, close, render, submit, ...options } = {}) {
      return new Promise((resolve, reject) => {
        const dialog = new this({
          ...options,
          async submit(result) {
            await submit?.(result, dialog);
            resolve(result);
          },
        });
        dialog.addEventListener("close", (event) => {
          const result = close?.(event, dialog) ?? null;
          if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
          else resolve(result);
        });
        dialog.addEventListener("render", (event) => client.guard("dialog render", () => render?.(event, dialog)));
        dialog.render({ force: true }).catch(reject);
      });
    }
    static confirm({ yes, no, buttons = [], ...options } = {}) {
      const answers = [
        { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
        { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
      ];
      return this.wait({ position: { width: 400 }, ...options, buttons: [...answers, ...buttons] });
    }
    static prompt({ ok, buttons = [], ...options } = {}) {
      const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
      return this.wait({ position: { width: 400 }, ...options, buttons: [confirm, ...buttons] });
    }
    static input({ ok, ...options } = {}) {
      return this.prompt({
        ...options,
        ok: { callback: (_event, button) => new FormDataExtended(button.form).object, ...ok },
      });
    }
  };
}
