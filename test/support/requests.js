import { MODULE } from "./table.js";

/** Sends what a client would, whether or not any button offers it. */
export async function forge(table, tab, request) {
  tab.game.socket.emit(`module.${MODULE}`, { type: "request", id: tab.foundry.utils.randomID(), request });
  await table.world.settle();
}

/** All that the world stores about its creatures and messages. */
export const snapshot = ({ gm }) =>
  JSON.stringify([gm.game.actors, gm.game.scenes, gm.game.messages].map((all) => all.map((each) => each.toObject())));
