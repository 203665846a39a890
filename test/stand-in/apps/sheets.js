import { escapeHTML, expandObject } from "../utils.js";

/** Core's sheets show little but a name. A system registers its own (dnd5e dnd5e.mjs). */
export function defineSheets(client, ApplicationV2) {
  class DocumentSheetV2 extends ApplicationV2 {
    static DEFAULT_OPTIONS = {
      classes: ["sheet"],
      tag: "form",
      position: { width: 520 },
      form: {
        handler(_event, _form, formData) {
          return this.document.update(expandObject(formData.object));
        },
      },
    };

    get id() {
      return `${this.constructor.name}-${this.document.uuid.replaceAll(".", "-")}`;
    }
    get document() {
      return this.options.document;
    }
    get title() {
      return this.document.name;
    }
    get isEditable() {
      return !this.document.pack && this.document.isOwner;
    }
    _canRender() {
      return this.document.visible;
    }
    async _prepareContext(options) {
      return { ...(await super._prepareContext(options)), document: this.document, editable: this.isEditable };
    }
    async _renderHTML() {
      return `<p>${escapeHTML(this.document.name)}</p>`;
    }
    async _onFirstRender() {
      this.document.apps[this.id] = this;
    }
    _onClose() {
      delete this.document.apps[this.id];
    }
  }

  class ActorSheetV2 extends DocumentSheetV2 {
    get actor() {
      return this.document;
    }
    get token() {
      return this.document.token;
    }
  }

  class ItemSheetV2 extends DocumentSheetV2 {
    get item() {
      return this.document;
    }
    get actor() {
      return this.document.actor;
    }
  }

  class JournalEntrySheet extends DocumentSheetV2 {
    static DEFAULT_OPTIONS = { classes: ["journal-sheet"], position: { width: 720 } };

    async _renderHTML() {
      const pages = this.document.pages.contents.sort((a, b) => a.sort - b.sort);
      const draw = ({ id, name, text }) =>
        `<article class="journal-entry-page" data-page-id="${id}"><h2>${escapeHTML(name)}</h2>${text.content}</article>`;
      return `<div class="journal-entry-pages scrollable" tabindex="0">${pages.map(draw).join("")}</div>`;
    }
    async _onRender(_context, { pageId }) {
      if (pageId) this.element.querySelector(`[data-page-id="${pageId}"]`)?.scrollIntoView();
    }
  }

  class RollTableSheet extends DocumentSheetV2 {
    static DEFAULT_OPTIONS = {
      classes: ["roll-table-sheet"],
      position: { width: 640 },
      actions: {
        drawResult() {
          return this.document.draw();
        },
      },
    };

    async _renderHTML() {
      const results = this.document.results.contents.sort((a, b) => a.range[0] - b.range[0]);
      const draw = ({ range, name, description }) =>
        `<tr><td>${[...new Set(range)].join("–")}</td><td><strong>${escapeHTML(name)}</strong><div>${description}</div></td></tr>`;
      return `<div class="scrollable" tabindex="0">${this.document.description}
        <table><thead><tr><th>Range</th><th>Result</th></tr></thead><tbody>${results.map(draw).join("")}</tbody></table></div>
        <footer class="form-footer"><button type="button" data-action="drawResult">Draw Result</button></footer>`;
    }
  }

  const builtIn = {
    Actor: ActorSheetV2,
    Item: ItemSheetV2,
    JournalEntry: JournalEntrySheet,
    RollTable: RollTableSheet,
  };
  const registered = [];
  class DocumentSheetConfig {
    static registerSheet({ documentName }, _scope, sheet, { types, makeDefault = false } = {}) {
      registered[makeDefault ? "unshift" : "push"]({ documentName, sheet, types });
    }
  }
  const open = new WeakMap();
  client.sheetOf = (document) => {
    const { documentName } = document;
    const fits = (entry) => entry.documentName === documentName && (entry.types?.includes(document.type) ?? true);
    const type = registered.find(fits)?.sheet ?? builtIn[documentName] ?? DocumentSheetV2;
    if (!open.has(document)) open.set(document, new type({ document }));
    return open.get(document);
  };
  return { DocumentSheetConfig, DocumentSheetV2, ActorSheetV2, ItemSheetV2 };
}
