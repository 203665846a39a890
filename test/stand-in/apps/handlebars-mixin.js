// wiki applicationv2
export function defineHandlebarsMixin(client, { renderTemplate, loadTemplates }) {
  const { document } = client.globals;

  function toElement(id, part, html) {
    const holder = Object.assign(document.createElement("div"), { innerHTML: html });
    if (part.root) return holder;
    if (holder.children.length !== 1) throw new Error(`Template part "${id}" must render a single HTML element.`);
    const element = holder.firstElementChild;
    element.dataset.applicationPart = id;
    element.classList.add(...(part.classes ?? []));
    return element;
  }

  /** Focus is kept only for an element with an id or a name. */
  function replaceKeepingState(prior, element, { scrollable = [] }) {
    const focused = prior.contains(document.activeElement) ? document.activeElement : null;
    const within = (root, selector) => (selector ? root.querySelector(selector) : root);
    const offsets = scrollable.map((selector) => within(prior, selector)?.scrollTop ?? 0);
    prior.replaceWith(element);
    for (const [index, selector] of scrollable.entries()) {
      Object.assign(within(element, selector) ?? {}, { scrollTop: offsets[index] });
    }
    if (focused?.id) element.querySelector(`[id="${focused.id}"]`)?.focus();
    else if (focused?.name) element.querySelector(`[name="${focused.name}"]`)?.focus();
  }

  return (Base) =>
    class HandlebarsApplication extends Base {
      static PARTS = {};
      #descriptors;
      parts = {};

      _configureRenderParts() {
        return { ...this.constructor.PARTS };
      }
      _configureRenderOptions(options) {
        super._configureRenderOptions(options);
        this.#descriptors = this._configureRenderParts(options);
        options.parts ??= Object.keys(this.#descriptors);
      }
      async _preparePartContext(partId, context) {
        context.partId = `${this.id}-${partId}`;
        return context;
      }
      async _renderHTML(context, options) {
        const rendered = {};
        for (const id of options.parts) {
          const part = this.#descriptors[id];
          if (!part) throw new Error(`Part "${id}" is not a supported template part for ${this.constructor.name}`);
          await loadTemplates(part.templates ?? []);
          rendered[id] = toElement(
            id,
            part,
            await renderTemplate(part.template, await this._preparePartContext(id, context, options)),
          );
        }
        return rendered;
      }
      _replaceHTML(rendered, content, options) {
        for (const [id, element] of Object.entries(rendered)) {
          const part = this.#descriptors[id];
          const prior = content.querySelector(`[data-application-part="${id}"]`);
          if (part.root) content.replaceChildren(...element.childNodes);
          else if (prior) replaceKeepingState(prior, element, part);
          else content.append(element);
          this.parts[id] = part.root ? content : element;
          this._attachPartListeners(id, this.parts[id], options);
        }
      }
      _attachPartListeners() {}
    };
}
