import { createRandom } from "./random.js";

/** Carries JSON between the server and its clients, one packet to a task, so that promise chains run in between. */
export class Network {
  delay = 0;
  failRate = 0;
  /** @type {RegExp | undefined} */
  failScripts;
  #world;
  #random;
  #lanes = new Set();
  #held = new Set();
  #failures = [];
  #fetches = [];
  #heldScripts;
  #step = 0;
  #sent = 0;
  /** @type {Promise<void> | null} */
  #pumping = null;

  constructor(world, seed) {
    this.#world = world;
    this.#random = createRandom(`${seed} network`);
  }

  hold(tab = this) {
    this.#held.add(tab);
  }

  release(tab) {
    if (tab) this.#held.delete(tab);
    else this.#held.clear();
    this.wake();
  }

  holdScripts(pattern = /./) {
    this.#heldScripts = pattern;
  }

  releaseScripts() {
    this.#heldScripts = undefined;
    this.wake();
  }

  /** A script is slower than any packet, so it arrives only once all else is quiet. */
  fetchScript(client, name) {
    return new Promise((resolve, reject) => {
      this.#fetches.push({ client, name, resolve, reject });
      this.wake();
    });
  }

  failNext(predicate = () => true) {
    this.#failures.push(predicate);
  }

  shouldFail(write) {
    const index = this.#failures.findIndex((predicate) => predicate(write));
    if (index >= 0) this.#failures.splice(index, 1);
    return index >= 0 || (this.failRate > 0 && this.#random() < this.failRate);
  }

  /** One direction of a connection. Packets leave it in the order in which they entered. */
  openLane(tab, receive) {
    const lane = {
      tab,
      receive,
      packets: [],
      paused: false,
      send: (payload) => {
        const due = this.#step + Math.floor(this.#random() * (this.delay + 1));
        lane.packets.push({ due, order: this.#sent++, json: JSON.stringify(payload) });
        this.#lanes.add(lane);
        this.wake();
      },
    };
    return lane;
  }

  wake() {
    this.#pumping ??= this.#pump();
  }

  async idle() {
    this.wake();
    while (this.#pumping) await this.#pumping;
  }

  async #pump() {
    try {
      do await this.#world.platform.nextTask();
      while (this.#deliver() || this.#world.clock.fireDue() || this.#deliverScript());
    } finally {
      this.#pumping = null;
    }
  }

  #deliverScript() {
    const index = this.#fetches.findIndex(({ name }) => !this.#heldScripts?.test(name));
    if (index < 0) return false;
    const [{ client, name, resolve, reject }] = this.#fetches.splice(index, 1);
    if (client.closed) return true;
    if (this.failScripts?.test(name)) reject(new TypeError(`Failed to fetch dynamically imported module: ${name}`));
    else resolve();
    return true;
  }

  #deliver() {
    if (this.#held.has(this)) return false;
    let next;
    for (const lane of this.#lanes) {
      if (!lane.packets.length) this.#lanes.delete(lane);
      else if (lane.paused || this.#held.has(lane.tab)) continue;
      else if (!next || compare(lane.packets[0], next.packets[0]) < 0) next = lane;
    }
    if (!next) return false;
    const { due, json } = next.packets.shift();
    this.#step = Math.max(this.#step, due);
    next.receive(JSON.parse(json));
    return true;
  }
}

const compare = (a, b) => a.due - b.due || a.order - b.order;
