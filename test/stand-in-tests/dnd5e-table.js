import { expect, onTestFinished } from "vitest";
import { creatureData } from "../stand-in/dnd5e/creatures.js";
import { dnd5e } from "../stand-in/dnd5e/index.js";
import { createWorld } from "../stand-in/world.js";

export const PLATFORMS = [
  [13, 5],
  [14, 5],
  [14, 6],
];

/** A GM, and a player who owns the linked Hero; two unlinked Ogres. Any error in the world fails the test. */
export async function openTable(foundry, version, { hero = {}, ogre = {} } = {}) {
  const users = [
    { name: "GM", role: 4 },
    { name: "Ann", role: 1 },
  ];
  const world = await createWorld({ foundry, system: dnd5e(version), users });
  onTestFinished(async () => {
    await world.close();
    expect(world.errors.map(({ error, message }) => error?.stack ?? message)).toEqual([]);
  });
  const [gm, ann] = [await world.join("GM"), await world.join("Ann")];
  const attack = { bonus: 5, damage: [["1d8 + 3", "slashing"]] };
  const actors = await gm.Actor.create([
    { ...creatureData("Hero", { player: true, attack, ...hero }), ownership: { [ann.game.user.id]: 3 } },
    creatureData("Ogre", ogre),
  ]);
  const scene = await gm.Scene.create({
    name: "Cave",
    tokens: [0, 1, 1].map((index, place) => ({
      name: ["Hero", "Left", "Right"][place],
      actorId: actors[index].id,
      actorLink: index === 0,
      x: place * 100,
    })),
  });
  await world.settle();
  const [heroToken, left, right] = scene.tokens.contents;

  /** Gives an actor an effect, from `[key, value, type]` changes. */
  async function affect(actor, changes, data = {}) {
    const list = changes.map(([key, value, type = "add"]) => ({
      key,
      value: String(value),
      ...(foundry < 14 ? { mode: gm.CONST.ACTIVE_EFFECT_MODES[type.toUpperCase()] } : { type }),
    }));
    const shaped = foundry < 14 ? { changes: list } : { system: { changes: list } };
    const [effect] = await actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Test", ...shaped, ...data }]);
    await world.settle();
    return effect;
  }

  async function startCombat() {
    const combat = await gm.Combat.create({ scene: scene.id, active: true });
    const combatants = scene.tokens.contents.map(({ id }, index) => ({ tokenId: id, initiative: 20 - index }));
    await combat.createEmbeddedDocuments("Combatant", combatants);
    return combat.startCombat();
  }

  return { world, gm, ann, scene, hero: actors[0], heroToken, left, right, affect, startCombat };
}

/** The names of the given dnd5e hooks, in the order in which they fire on a client. */
export function record(tab, names) {
  const fired = [];
  for (const name of names) tab.Hooks.on(`dnd5e.${name}`, () => void fired.push(name));
  return fired;
}
