// A made-up game system, which shares no data path and no status with dnd5e.
const STATUSES = { slain: "skull", reeling: "daze", floored: "falling", sightless: "blind", shaken: "terror" };

export const cinderfall = {
  manifest: {
    id: "cinderfall",
    title: "Cinderfall",
    version: "2.1.0",
    documentTypes: { Actor: { wanderer: {}, horror: {}, camp: {} } },
  },
  lang: { CINDERFALL: Object.fromEntries(Object.keys(STATUSES).map((id) => [id, id[0].toUpperCase() + id.slice(1)])) },
  styles: [],
  install({ Hooks, CONFIG, Actor, foundry }) {
    Hooks.once("init", () => {
      CONFIG.statusEffects = Object.entries(STATUSES).map(([id, icon]) => ({
        id,
        name: `CINDERFALL.${id}`,
        img: `icons/svg/${icon}.svg`,
      }));
      CONFIG.specialStatusEffects.DEFEATED = "slain";
      CONFIG.Actor.documentClass = class CinderfallActor extends Actor {
        prepareDerivedData() {
          const { vigour, guard } = this.system;
          if (guard) guard.total = 10 + guard.worn;
          if (vigour) vigour.lost = vigour.most - vigour.now;
        }
        async _preUpdate(changed, options, user) {
          for (const path of Object.keys(foundry.utils.flattenObject(changed.system ?? {}))) {
            if (!foundry.utils.hasProperty(this._source.system, path)) {
              throw new Error(`A Cinderfall actor has no field system.${path}.`);
            }
          }
          return super._preUpdate(changed, options, user);
        }
      };
    });
  },
};

/** A player's creature is a wanderer, and only wanderers have a knack. */
export function cinderfallActor(name, { player = false, vigour = 100, guard = 14, build = "middling" } = {}) {
  return {
    name,
    type: player ? "wanderer" : "horror",
    system: { vigour: { now: vigour, most: vigour }, guard: { worn: guard - 10 }, build, ...(player && { knack: 3 }) },
    prototypeToken: { actorLink: player, disposition: player ? 1 : -1 },
  };
}
