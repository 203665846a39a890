const DOM_NAMES = `document navigator location localStorage sessionStorage Node Element DocumentFragment DOMParser
  HTMLElement HTMLAnchorElement HTMLButtonElement HTMLDetailsElement HTMLDialogElement HTMLFormElement HTMLImageElement
  HTMLInputElement HTMLLIElement HTMLSelectElement HTMLTemplateElement HTMLTextAreaElement Event CustomEvent MouseEvent
  PointerEvent KeyboardEvent SubmitEvent ClipboardEvent FormData File FileReader Blob MutationObserver customElements
  CSS`.split(/\s+/);

export const domGlobals = (window) => Object.fromEntries(DOM_NAMES.map((name) => [name, window[name]]));

/** A client's `window` and `globalThis`: its own globals first, then its DOM window, then the shared realm. */
export function createScope(globals, window) {
  const scope = new Proxy(globals, {
    has: (own, key) => key in own || key in window,
    get(own, key) {
      if (key in own) return own[key];
      if (/^[A-Z]/.test(String(key)) && key in globalThis) return globalThis[key];
      const value = window[key];
      return typeof value === "function" && /^[a-z]/.test(String(key)) ? value.bind(window) : value;
    },
  });
  return { window: scope, globalThis: scope, self: scope };
}
