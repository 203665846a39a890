/** Hooks are local to a client and never awaited; a listener's exception stops no other (wiki hooks). */
export function createHooks(client) {
  const events = {};
  let lastId = 0;
  const run = (entry, args) => {
    if (entry.once) Hooks.off(entry.hook, entry.id);
    return client.guard(`hook ${entry.hook}`, () => entry.fn(...args));
  };
  const listeners = (hook) => (client.closed ? [] : (events[hook] ?? []));
  const Hooks = {
    events,
    on(hook, fn, { once = false } = {}) {
      events[hook] = [...(events[hook] ?? []), { hook, id: ++lastId, fn, once }];
      return lastId;
    },
    once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
    off(hook, listener) {
      events[hook] = (events[hook] ?? []).filter(({ id, fn }) => id !== listener && fn !== listener);
    },
    call: (hook, ...args) => listeners(hook).every((entry) => run(entry, args) !== false),
    callAll(hook, ...args) {
      for (const entry of listeners(hook)) run(entry, args);
      return true;
    },
    onError: (location, error) => client.report(location, error),
  };
  return Hooks;
}
