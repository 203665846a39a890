// wiki applicationv2; DCC docs V13.md; dnd5e module/applications/api/.
import { deepClone, isPlain } from "../utils.js";
import { FormDataExtended } from "./form-data.js";
import { fillControls, fillFrame } from "./frame.js";

/** Along the class chain, option objects merge and option lists add up. */
function mergeOptions(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (Array.isArray(value) && Array.isArray(target[key])) target[key].push(...deepClone(value));
    else if (isPlain(value) && isPlain(target[key])) mergeOptions(target[key], value);
    else target[key] = deepClone(value);
  }
  return target;
}

export function defineApplication(client, instances) {
  const { Hooks, document, game } = client.globals;
  const guard = client.guard.bind(client);
  let lastId = 0;

  return class ApplicationV2 extends EventTarget {
    static DEFAULT_OPTIONS = {
      id: "app-{id}",
      classes: [],
      tag: "div",
      window: {
        frame: true,
        positioned: true,
        title: "",
        icon: "",
        controls: [],
        contentTag: "section",
        contentClasses: [],
      },
      actions: {},
      form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
      position: { width: "auto", height: "auto" },
    };
    static TABS = {};
    static *inheritanceChain() {
      for (let type = this; type !== EventTarget; type = Object.getPrototypeOf(type)) yield type;
    }

    tabGroups = {};
    #element = null;
    #window = {};
    #queue = Promise.resolve();

    constructor(options = {}) {
      super();
      this.options = Object.freeze(this._initializeApplicationOptions(options));
      this.position = { ...this.options.position };
    }
    _initializeApplicationOptions(options) {
      const chain = [...this.constructor.inheritanceChain()].reverse();
      const layers = chain.filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS")).map((type) => type.DEFAULT_OPTIONS);
      return [...layers, options].reduce(mergeOptions, { uniqueId: String(++lastId) });
    }

    get id() {
      return this.options.id.replace("{id}", this.options.uniqueId);
    }
    get title() {
      return game.i18n.localize(this.options.window.title);
    }
    get element() {
      return this.#element;
    }
    get window() {
      return this.#window;
    }
    get hasFrame() {
      return this.options.window.frame;
    }
    get rendered() {
      return Boolean(this.#element);
    }
    get form() {
      if (this.options.tag === "form") return this.#element;
      return this.options.window.contentTag === "form" ? this.#window.content : null;
    }

    #inTurn(step) {
      const result = this.#queue.then(step);
      this.#queue = Promise.allSettled([result]);
      return result.then(() => this);
    }
    #callHooks(prefix, ...args) {
      for (const { name } of this.constructor.inheritanceChain()) Hooks.callAll(prefix + name, this, ...args);
    }

    render(given = {}) {
      return this.#inTurn(async () => {
        const options = { ...(typeof given === "boolean" ? { force: given } : given), isFirstRender: !this.rendered };
        if (this._canRender(options) === false || (options.isFirstRender && !options.force)) return;
        this._configureRenderOptions(options);
        const context = await this._prepareContext(options);
        if (options.isFirstRender) await this._preFirstRender(context, options);
        await this._preRender(context, options);
        const html = await this._renderHTML(context, options);
        if (options.isFirstRender) this.#open(await this._renderFrame(options));
        this._replaceHTML(html, this.#window.content ?? this.#element, options);
        // Foundry keeps the first title unless a render passes another [U].
        if (this.hasFrame && (options.isFirstRender || options.window?.title)) {
          this.#label(options.window?.title ?? this.title);
        }
        if (options.isFirstRender) await this._onFirstRender(context, options);
        await this._onRender(context, options);
        this.#callHooks("render", this.#element, context, options);
        this.dispatchEvent(new Event("render"));
        if (options.force) this.bringToFront();
      });
    }
    async _renderFrame() {
      const { tag, classes, window } = this.options;
      const frame = Object.assign(document.createElement(tag), { id: this.id });
      frame.classList.add(...(this.hasFrame ? ["application"] : []), ...classes);
      if (this.hasFrame) this.#window = fillFrame(frame, window);
      return frame;
    }
    #open(frame) {
      this.#element = frame;
      const twin = document.getElementById(this.id);
      if (twin) twin.replaceWith(frame);
      else document.body.append(frame);
      instances.set(this.id, this);
      this.setPosition();
      for (const type of ["click", "auxclick"]) {
        frame.addEventListener(type, (event) => guard("action", () => this.#onClick(event)));
      }
      this.form?.addEventListener("submit", (event) =>
        guard("form", () => this._onSubmitForm(this.options.form, event)),
      );
      this.form?.addEventListener("change", (event) =>
        guard("form", () => this._onChangeForm(this.options.form, event)),
      );
    }
    #label(title) {
      this.#window.title.textContent = title;
      const controls = this._getHeaderControls();
      this.#callHooks("getHeaderControls", controls);
      const shown = controls.filter(({ visible = true }) =>
        typeof visible === "function" ? visible.call(this) : visible,
      );
      fillControls(this.#window, shown, { game, guard });
    }
    _getHeaderControls() {
      return [...this.options.window.controls];
    }

    close(options = {}) {
      return this.#inTurn(async () => {
        if (!this.rendered) return;
        await this._preClose(options);
        this.#element.remove();
        [this.#element, this.#window] = [null, {}];
        instances.delete(this.id);
        this._onClose(options);
        this.#callHooks("close");
        this.dispatchEvent(new Event("close"));
      });
    }
    setPosition(position = {}) {
      Object.assign(this.position, position);
      if (!this.rendered || !this.options.window.positioned) return this.position;
      for (const key of ["width", "height", "left", "top"]) {
        this.#element.style[key] = typeof this.position[key] === "number" ? `${this.position[key]}px` : "";
      }
      return this.position;
    }
    bringToFront() {
      if (this.rendered && this.hasFrame) this.#element.style.zIndex = 100 + ++lastId;
    }

    #onClick(event) {
      const target = event.target.closest("[data-action]");
      if (!target) return undefined;
      const { action, tab, group } = target.dataset;
      if (action === "close") return this.close();
      if (action === "toggleControls") return this.#window.controlsDropdown.classList.toggle("expanded");
      if (action === "tab") return this.changeTab(tab, group);
      const entry = this.options.actions[action];
      if (!entry) return this._onClickAction(event, target);
      return (entry.buttons ?? [0]).includes(event.button ?? 0) && (entry.handler ?? entry).call(this, event, target);
    }
    changeTab(tab, group) {
      for (const element of this.#element.querySelectorAll(`[data-group="${group}"][data-tab]`)) {
        element.classList.toggle("active", element.dataset.tab === tab);
      }
      this.tabGroups[group] = tab;
    }
    _prepareTabs(group) {
      const { tabs, initial, labelPrefix } = this.constructor.TABS[group];
      this.tabGroups[group] ??= initial;
      const describe = (tab) => {
        const active = tab.id === this.tabGroups[group];
        return [tab.id, { label: `${labelPrefix}.${tab.id}`, ...tab, group, active, cssClass: active ? "active" : "" }];
      };
      return Object.fromEntries(tabs.map(describe));
    }

    /** A handler's error is shown as a banner, and the window stays open. */
    async _onSubmitForm({ handler, closeOnSubmit }, event) {
      event.preventDefault();
      const form = event.currentTarget ?? this.form;
      try {
        await handler?.call(this, event, form, new FormDataExtended(form));
      } catch (error) {
        client.banner(error.message);
        return;
      }
      if (closeOnSubmit) await this.close({ submitted: true });
    }
    _onChangeForm(config, event) {
      return config.submitOnChange ? this._onSubmitForm(config, event) : undefined;
    }
    async submit(options) {
      return this.options.form.handler.call(
        this,
        new client.globals.Event("submit"),
        this.form,
        new FormDataExtended(this.form),
        options,
      );
    }

    async _prepareContext() {
      const groups = Object.keys(this.constructor.TABS);
      return groups.length === 1 ? { tabs: this._prepareTabs(groups[0]) } : {};
    }
    async _renderHTML() {
      throw new Error(`The ${this.constructor.name} class is not renderable: it lacks _renderHTML and _replaceHTML`);
    }
    _replaceHTML(html, content) {
      content.innerHTML = html;
    }
    _canRender() {}
    _configureRenderOptions() {}
    async _preFirstRender() {}
    async _preRender() {}
    async _onFirstRender() {}
    async _onRender() {}
    async _preClose() {}
    _onClose() {}
    _onClickAction() {}
  };
}
