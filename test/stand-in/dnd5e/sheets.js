import { withParts } from "./applications.js";
import { escape } from "./util.js";

const button = (action, label, id = "") =>
  `<button type="button" data-action="${action}" data-id="${id}">${escape(label)}</button>`;
const row = (name, ...controls) => `<li><span class="name">${escape(name)}</span>${controls.join("")}</li>`;
const section = (title, rows) => `<section><h3>${title}</h3><ul class="unlist">${rows.join("")}</ul></section>`;
const numberField = (label, name, value) =>
  `<label>${label} <input type="number" name="${name}" value="${value ?? 0}"></label>`;

/** applications/actor/ and applications/item/: the class names decide which render and header hooks fire. */
export function defineSheets(globals) {
  const { api, sheets } = globals.foundry.applications;
  const form = { submitOnChange: true };

  class BaseActorSheet extends withParts(sheets.ActorSheetV2, globals) {
    static DEFAULT_OPTIONS = {
      classes: ["actor"],
      position: { width: 420 },
      form,
      actions: {
        rest(event, { dataset }) {
          return this.document.initiateRest({ type: dataset.id });
        },
        use(event, { dataset }) {
          const [item, activity] = dataset.id.split(".");
          return this.document.items.get(item).system.activities.get(activity).use({ event });
        },
        showDocument(event, { dataset }) {
          return this.document.items.get(dataset.id).sheet.render({ force: true });
        },
        deleteEffect(event, { dataset }) {
          return this.document.effects.get(dataset.id).delete();
        },
      },
    };

    _renderParts() {
      const { system, items, effects } = this.document;
      const { hp, ac, movement } = system.attributes;
      const uses = (item) => item.system.activities.map(({ id, type }) => button("use", type, `${item.id}.${id}`));
      return {
        header: `<section class="vitals">
          ${numberField(`Hit points (of ${hp.effectiveMax})`, "system.attributes.hp.value", hp.value)}
          ${numberField("Temporary", "system.attributes.hp.temp", hp.temp)}
          <p>AC ${ac.value}, speed ${movement.walk} ft</p>
          ${button("rest", "Short Rest", "short")}${button("rest", "Long Rest", "long")}</section>`,
        inventory: section(
          "Items",
          items.map((item) => row(item.name, ...uses(item), button("showDocument", "Open", item.id))),
        ),
        effects: section(
          "Effects",
          effects.map(({ id, name }) => row(name, button("deleteEffect", "Delete", id))),
        ),
      };
    }
  }

  class CharacterActorSheet extends BaseActorSheet {}
  class NPCActorSheet extends BaseActorSheet {}
  class DocumentSheet5e extends withParts(api.DocumentSheetV2, globals) {}

  class ItemSheet5e extends DocumentSheet5e {
    static DEFAULT_OPTIONS = { classes: ["item"], position: { width: 320 }, form };

    get item() {
      return this.document;
    }

    _renderParts() {
      const { quantity, equipped } = this.document.system;
      const fields = `${numberField("Quantity", "system.quantity", quantity)}
        <label>Equipped <input type="checkbox" name="system.equipped"${equipped ? " checked" : ""}></label>`;
      return {
        details: `<section class="vitals">${quantity === undefined ? escape(this.document.type) : fields}</section>`,
      };
    }
  }

  return { BaseActorSheet, CharacterActorSheet, NPCActorSheet, ItemSheet5e };
}
