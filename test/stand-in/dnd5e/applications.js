import { selectField } from "./util.js";

/** Stands in for HandlebarsApplicationMixin: `_renderParts` gives each part's markup, and `parts` limits a render. */
export const withParts = (Base, globals) =>
  class BaseApplication5e extends Base {
    static DEFAULT_OPTIONS = { classes: ["dnd5e2"] };

    async _renderHTML() {
      return this._renderParts();
    }

    _replaceHTML(parts, content, options) {
      for (const [id, markup] of Object.entries(parts)) {
        const old = content.querySelector(`[data-application-part="${id}"]`);
        if (old && options.parts && !options.parts.includes(id)) continue;
        const holder = globals.document.createElement("div");
        holder.innerHTML = markup;
        const part = holder.firstElementChild;
        part.dataset.applicationPart = id;
        if (old) old.replaceWith(part);
        else content.append(part);
      }
    }
  };

export function defineApplications(globals) {
  class Application5e extends withParts(globals.foundry.applications.api.ApplicationV2, globals) {}

  class Dialog5e extends Application5e {
    static DEFAULT_OPTIONS = { tag: "form" };
  }

  /** applications/activity/activity-usage-dialog.mjs, with only the choice of slot. */
  class ActivityUsageDialog extends Dialog5e {
    static DEFAULT_OPTIONS = { classes: ["activity-usage"], form: { handler: ActivityUsageDialog.#onSubmit } };

    static create(activity, config) {
      const app = Object.assign(new this({ window: { title: activity.item.name } }), { activity, config, used: false });
      return new Promise((resolve) => {
        app.addEventListener("close", () => resolve(app.used), { once: true });
        app.render({ force: true });
      });
    }

    static async #onSubmit(event, form, formData) {
      if (this.config.spell) this.config.spell.slot = formData.get("spell.slot") ?? this.config.spell.slot;
      this.used = true;
      await this.close();
    }

    _renderParts() {
      const { actor, item } = this.activity;
      const slots = Object.entries(this.config.spell ? actor.system.spells : {})
        .filter(([, { level, max }]) => max && level >= item.system.level)
        .map(([value, slot]) => ({ value, label: `Level ${slot.level} (${slot.value} left)` }));
      const field = slots.length ? selectField("Cast at Level", "spell.slot", slots, this.config.spell.slot) : "";
      return { content: `<section>${field}<button type="submit" data-action="use">Use</button></section>` };
    }
  }

  return { Dialog5e, ActivityUsageDialog };
}
