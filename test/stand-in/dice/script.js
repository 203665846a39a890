/** The dice that all clients share: scripted faces first, then a fixed face or chance. */
export class DiceScript {
  log = [];
  onChange = null;
  #queues = {};
  #otherwise = "random";

  script(faces = {}, { otherwise = "random" } = {}) {
    this.#queues = structuredClone(faces);
    this.#otherwise = otherwise;
    this.onChange?.();
  }

  /** The scripted faces that have not been rolled yet. */
  get remaining() {
    return Object.fromEntries(Object.entries(structuredClone(this.#queues)).filter(([, faces]) => faces.length));
  }

  roll(faces, user, byChance) {
    const result =
      this.#queues[`d${faces}`]?.shift() ??
      (this.#otherwise === "random" ? byChance() : Math.min(this.#otherwise, faces));
    if (faces > 0 && !(result >= 1 && result <= faces)) throw new Error(`A d${faces} has no face ${result}`);
    this.log.push({ user, faces, result });
    this.onChange?.();
    return result;
  }
}
