import { createWorld } from "../stand-in/world.js";

export const USERS = [
  { name: "GM", role: 4 },
  { name: "Ann", role: 1 },
];

/** A GM and a player; a hero whom the player owns; and two unlinked ogres, all in a combat not yet begun. */
export async function openTable(foundry, options = {}) {
  const system = {
    manifest: { id: "game", version: "1.0.0", socket: true },
    install: ({ CONFIG }) => void (CONFIG.time.roundTime = 6),
  };
  const world = await createWorld({ foundry, system, users: USERS, ...options });
  const [gm, ann] = [await world.join("GM"), await world.join("Ann")];
  const [hero, ogre] = await gm.Actor.create([
    { name: "Hero", system: { hp: 10, ac: 15 }, ownership: { [ann.game.user.id]: 3 } },
    { name: "Ogre", system: { hp: 50, ac: 11 }, items: [{ name: "Club" }] },
  ]);
  const scene = await gm.Scene.create({
    name: "Cave",
    tokens: [
      { name: "Hero", actorId: hero.id, actorLink: true },
      { name: "Left", actorId: ogre.id, x: 100 },
      { name: "Right", actorId: ogre.id, x: 300, y: 200 },
    ],
  });
  const tokens = scene.tokens.contents;
  const combat = await gm.Combat.create({ scene: scene.id, active: true });
  await combat.createEmbeddedDocuments(
    "Combatant",
    tokens.map(({ id }, index) => ({ tokenId: id, initiative: 20 - index })),
  );
  await world.settle();
  return { world, gm, ann, hero, ogre, scene, tokens, combat };
}

export function listen(tab, hook) {
  const calls = [];
  tab.Hooks.on(hook, (...args) => void calls.push(args));
  return calls;
}
