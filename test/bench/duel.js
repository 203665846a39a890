import { FOE, HERO, Table } from "../support/table.js";

export async function close(table, result) {
  await table.world.close();
  if (table.errors.length) throw new Error(table.errors[0]);
  return result;
}

/** An automatic Unbound critical that puts on a one-round effect, with no walk through the log by the test itself. */
export async function critical(table) {
  const { gm, world } = table;
  const posted = [];
  const hook = gm.Hooks.on("createChatMessage", (message) => posted.push(message));
  const [activity] = table.actor("hero").items.getName("Weapon").system.activities;
  table.script({ d20: [20, 15] });
  table.token("foe").object.setTarget(true);
  await activity.rollAttack({}, { configure: false });
  await world.settle();
  await activity.rollDamage({}, { configure: false });
  await world.settle();
  const damage = posted.at(-1);
  await table
    .actor("foe")
    .applyDamage([{ value: damage.rolls[0].total, type: "bludgeoning" }], { originatingMessage: damage });
  await world.settle();
  gm.Hooks.off("createChatMessage", hook);
  if (table.effects("foe").length !== 1) throw new Error("The critical did not land.");
  return posted.map(({ id }) => id);
}

export async function clearUp(table, messageIds) {
  await table.gm.game.time.advance(6);
  await table.gm.ChatMessage.deleteDocuments(messageIds);
  await table.world.settle();
}

export function openDuel() {
  const hero = { ...HERO, attack: { bonus: 5, damage: [["1d8+3", "bludgeoning"]] } };
  const creatures = { hero, foe: { ...FOE, hp: 1_000_000 } };
  return Table.open({ ruleSet: "unbound", settings: { rolls: "automatic" }, creatures, combat: false, join: [] });
}
