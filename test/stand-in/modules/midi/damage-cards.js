const CHANNEL = "module.midi-qol";
const [HP, TEMP] = ["system.attributes.hp.value", "system.attributes.hp.temp"];
const UPDATE_OPTIONS = { noConcentrationCheck: false, awaitDamageApplication: true };

/** GMAction.ts: the GM writes hit points without `applyDamage`, and calls dnd5e's two hooks around the write. */
export function installDamageCards({ game, Hooks, CONFIG, foundry, fromUuidSync }, midi) {
  const replies = new Map();

  /** #withDamageOrigin */
  function withOrigin(options) {
    const value = fromUuidSync(options.midi.itemCardUuid);
    for (const key of ["origin", "originatingMessage"]) {
      Object.defineProperty(options, key, { value, configurable: true });
    }
    return options;
  }

  async function write({ actorUuid }, amount, updates, options) {
    const actor = fromUuidSync(actorUuid);
    if (Hooks.call("dnd5e.preApplyDamage", actor, amount, updates, withOrigin(options)) === false) return;
    await actor.update(updates, { ...options, ...UPDATE_OPTIONS });
    Hooks.callAll("dnd5e.applyDamage", actor, amount, options);
  }

  /** #createDamageCard and #prepareDamageListItems */
  async function createDamageCard(list) {
    if (!list.length || midi.settings.autoApplyDamage === "none") return;
    const undoDamage = [];
    for (const entry of list) {
      const { value, temp, effectiveMax } = fromUuidSync(entry.actorUuid).system.attributes.hp;
      const absorbed = Math.max(0, Math.min(temp ?? 0, entry.amount));
      const newHP = Math.min(effectiveMax, Math.max(0, value - entry.amount + absorbed));
      const newTempHP = (temp ?? 0) - absorbed;
      undoDamage.push({ ...structuredClone(entry), oldHP: value, oldTempHP: temp ?? 0, newHP, newTempHP });
      if (midi.settings.autoApplyDamage === "yesCard") {
        await write(entry, entry.amount, { [HP]: newHP, [TEMP]: newTempHP }, entry.calcDamageOptions);
      }
    }
    const buttons = (_entry, index) =>
      ["apply", "reverse"].map((does) => `<button data-midi="${does}" value="${index}">${does}</button>`).join("");
    await CONFIG.ChatMessage.documentClass.create({
      content: undoDamage.map(buttons).join(""),
      whisper: [game.user.id],
      flags: { "midi-qol": { undoDamage } },
    });
  }

  /** #processUndoDamageCard: both buttons write stored values, and give `newHP - oldHP` as the amount. */
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const entries = foundry.utils.deepClone(message.flags["midi-qol"]?.undoDamage);
    for (const button of entries ? html.querySelectorAll("[data-midi]") : []) {
      const entry = entries[button.value];
      const { oldHP, oldTempHP, newHP, newTempHP, calcDamageOptions: options } = entry;
      button.addEventListener("click", () =>
        button.dataset.midi === "reverse"
          ? write(entry, newHP - oldHP, { [HP]: oldHP, [TEMP]: oldTempHP }, options)
          : write(entry, newHP - oldHP, { [HP]: newHP, [TEMP]: newTempHP }, { ...options, ...UPDATE_OPTIONS }),
      );
    }
  });

  async function rollSave({ actorUuid, config, data }) {
    const [roll] = await fromUuidSync(actorUuid).rollSavingThrow(config, { configure: false }, { data });
    return roll.isSuccess;
  }

  const actions = { createDamageCard, rollSave };
  const asGm = (action) => (data) => {
    if (game.user.isActiveGM) return actions[action](JSON.parse(JSON.stringify(data)));
    const id = foundry.utils.randomID();
    game.socket.emit(CHANNEL, { id, action, data });
    return new Promise((resolve) => replies.set(id, resolve));
  };
  game.socket.on(CHANNEL, async ({ id, action, data, result }) => {
    if (!action) replies.get(id)?.(result);
    else if (game.user.isActiveGM) game.socket.emit(CHANNEL, { id, result: await actions[action](data) });
  });
  Object.assign(midi, { applyAsGm: asGm("createDamageCard"), saveAsGm: asGm("rollSave") });
}
