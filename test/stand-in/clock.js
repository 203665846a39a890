/** The clients' timers and Date. Virtual time moves only when told to; real time can be shifted. */
export class Clock {
  #world;
  #real;
  #offset;
  #timers = new Map();
  #lastId = 0;

  constructor(world, { real, start = "2025-01-01T12:00:00" }) {
    this.#world = world;
    this.#real = real;
    this.#offset = real ? 0 : new Date(start).getTime();
  }

  get now() {
    return this.#offset + (this.#real ? Date.now() : 0);
  }

  /** Changes the date without firing or delaying any timer. */
  set(date) {
    const shift = new Date(date).getTime() - this.now;
    this.#offset += shift;
    for (const timer of this.#timers.values()) timer.due += shift;
  }

  advance(ms) {
    return this.#world.track(this.#runUntil(this.now + ms));
  }

  async #runUntil(end) {
    for (let timer; (timer = this.#earliest()) && timer.due <= end;) {
      this.#offset += Math.max(0, timer.due - this.now);
      this.#fire(timer);
      await this.#world.network.idle();
    }
    this.#offset += Math.max(0, end - this.now);
    await this.#world.network.idle();
  }

  /** Fires one virtual timer that needs no time to pass, and says whether there was one. */
  fireDue() {
    const timer = this.#earliest();
    if (!timer || timer.due > this.now) return false;
    this.#fire(timer);
    return true;
  }

  #earliest() {
    let first;
    if (!this.#real) for (const timer of this.#timers.values()) if (!first || timer.due < first.due) first = timer;
    return first;
  }

  #fire(timer) {
    if (timer.every) this.#schedule(timer, timer.every);
    else this.#timers.delete(timer.id);
    timer.client.guard("timer", timer.callback);
  }

  #schedule(timer, ms) {
    timer.due = this.now + ms;
    this.#timers.set(timer.id, timer);
    if (this.#real) setTimeout(() => this.#timers.has(timer.id) && this.#fire(timer), ms);
    else if (ms <= 0) this.#world.network.wake();
  }

  cancelAll(client) {
    for (const timer of this.#timers.values()) if (timer.client === client) this.#timers.delete(timer.id);
  }

  globalsFor(client) {
    const now = () => this.now;
    const start = (callback, ms, every) => {
      const id = ++this.#lastId;
      if (!client.closed) this.#schedule({ id, client, callback, every }, ms);
      return id;
    };
    const cancel = (id) => void this.#timers.delete(id);
    return {
      setTimeout: (callback, ms = 0, ...args) => start(() => callback(...args), ms),
      setInterval: (callback, ms = 1, ...args) => start(() => callback(...args), ms, Math.max(1, ms)),
      requestAnimationFrame: (callback) => start(() => callback(now()), 0),
      clearTimeout: cancel,
      clearInterval: cancel,
      cancelAnimationFrame: cancel,
      Date: new Proxy(Date, {
        construct: (type, args) => (args.length ? new type(...args) : new type(now())),
        get: (type, key) => (key === "now" ? now : type[key]),
      }),
    };
  }
}
