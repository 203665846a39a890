import { clamp } from "../util.js";

export function withConcentration(Base, { game, Hooks, CONFIG }, { version }) {
  return class extends Base {
    get concentration() {
      const effects = this.effects.filter((effect) => effect.statuses.has("concentrating"));
      const items = effects.map((effect) => this.items.get(effect.flags.dnd5e?.item?.id)).filter(Boolean);
      return { effects: new Set(effects), items: new Set(items) };
    }

    getConcentrationDC(damage) {
      return clamp(Math.floor(damage / 2), 10, game.settings.get("dnd5e", "rulesVersion") === "modern" ? 30 : Infinity);
    }

    /** actor.mjs#beginConcentrating and active-effect.mjs#createConcentrationEffectData */
    async beginConcentrating(activity) {
      const { item } = activity;
      const reference = ({ type, id, uuid }) => ({ type, id, uuid });
      const seconds =
        activity.duration.value * { round: 6, minute: 60, hour: 3600, day: 86400 }[activity.duration.units];
      const data = {
        name: `Concentrating: ${item.name}`,
        img: CONFIG.DND5E.statusEffects.concentrating.img,
        origin: item.uuid,
        statuses: ["concentrating"],
        flags: { dnd5e: { activity: reference(activity), item: reference(item) } },
      };
      if (seconds) data.duration = game.release.generation < 14 ? { seconds } : { value: seconds, units: "seconds" };
      if (Hooks.call("dnd5e.preBeginConcentrating", this, item, data, activity) === false) return undefined;
      const [effect] = await this.createEmbeddedDocuments("ActiveEffect", [data]);
      Hooks.callAll("dnd5e.beginConcentrating", this, item, effect, activity);
      return effect;
    }

    /** actor.mjs#endConcentration: `target` is an effect, its id or an item; without one, everything ends. */
    async endConcentration(target) {
      const ended = [];
      for (const effect of this.concentration.effects) {
        if (target && ![effect.id, effect.flags.dnd5e?.item?.id].includes(target.id ?? target)) continue;
        if (Hooks.call("dnd5e.preEndConcentration", this, effect) === false) continue;
        await effect.delete();
        Hooks.callAll("dnd5e.endConcentration", this, effect);
        ended.push(effect);
      }
      return ended;
    }

    /** actor.mjs#challengeConcentration: a whisper to the owners. Failing the save ends nothing by itself. */
    async challengeConcentration({ dc = 10 } = {}) {
      const content = `<div class="dnd5e2 chat-card request-card"><div class="card-buttons">
        <button type="button" data-action="concentration" data-dc="${dc}">DC ${dc} Concentration</button></div></div>`;
      return this._prompt(version >= 6 ? { button: { dc, format: "short", type: "concentration" } } : { content });
    }

    async _prompt({ button, content }) {
      if (!this.concentration.effects.size) return null;
      const Message = CONFIG.ChatMessage.documentClass;
      return Message.create({
        ...(button ? { type: "prompt", system: { broadcast: false, buttons: [button] } } : { content }),
        speaker: Message.getSpeaker({ actor: this }),
        whisper: game.users.filter((user) => this.testUserPermission(user, "OWNER")).map(({ id }) => id),
      });
    }
  };
}
