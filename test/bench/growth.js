import { creatureData } from "../stand-in/dnd5e/creatures.js";
import { FOE, HERO, MODULE, Table } from "../support/table.js";

const TERMS = ["sickened", "dazzled", "unbalanced", "clouded", "activeReduction"];
const BATCH = 500;

async function medianTime(samples, act, between = async () => {}) {
  const times = [];
  for (let sample = -samples; sample < samples; sample++) {
    const start = performance.now();
    await act();
    // The first half only warms the code up.
    if (sample >= 0) times.push(performance.now() - start);
    await between();
  }
  return times.toSorted((a, b) => a - b)[samples >> 1];
}

async function close(table, result) {
  await table.world.close();
  if (table.errors.length) throw new Error(table.errors[0]);
  return result;
}

async function turnTime(combatants) {
  const creatures = Object.fromEntries(
    Array.from({ length: combatants }, (_, index) => [`foe${index}`, { at: [index % 20, Math.floor(index / 20)] }]),
  );
  // Foundry 14 itself looks at every effect on every turn, which would hide what the module does.
  const table = await Table.open({ creatures, foundry: 13, dnd5e: 5 });
  const tokens = Object.keys(creatures).map((name) => table.token(name));
  for (const term of TERMS) {
    await table.gm.game.modules.get(MODULE).api.applyCondition(term, tokens, { size: 1, lasts: { count: 100 } });
  }
  await table.world.settle();
  if (table.effects("foe0").length !== TERMS.length) throw new Error("The effects did not land.");
  return close(table, await medianTime(150, () => table.combat.nextTurn().then(() => table.world.settle())));
}

export async function turnGrowth() {
  const small = await turnTime(20);
  return (await turnTime(200)) / small;
}

/** An automatic Unbound critical that puts on a one-round effect, with no walk through the log by the test itself. */
async function critical(table) {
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
  await table.actor("foe").applyDamage([{ value: damage.rolls[0].total, type: "bludgeoning" }], { originatingMessage: damage });
  await world.settle();
  gm.Hooks.off("createChatMessage", hook);
  if (table.effects("foe").length !== 1) throw new Error("The critical did not land.");
  return posted.map(({ id }) => id);
}

async function clearUp(table, messageIds) {
  await table.gm.game.time.advance(6);
  await table.gm.ChatMessage.deleteDocuments(messageIds);
  await table.world.settle();
}

function openDuel() {
  const hero = { ...HERO, attack: { bonus: 5, damage: [["1d8+3", "bludgeoning"]] } };
  const creatures = { hero, foe: { ...FOE, hp: 1_000_000 } };
  return Table.open({ ruleSet: "unbound", settings: { rolls: "automatic" }, creatures, combat: false, join: [] });
}

async function criticalTime(messages, actors) {
  const table = await openDuel();
  const fill = async (type, count, data) => {
    for (let made = 0; made < count; made += BATCH) {
      await type.createDocuments(Array.from({ length: Math.min(BATCH, count - made) }, data));
    }
  };
  await fill(table.gm.Actor, actors, () => creatureData("Extra", {}));
  await fill(table.gm.ChatMessage, messages, () => ({ content: "Table talk." }));
  await table.world.settle();
  let posted;
  return close(
    table,
    await medianTime(
      60,
      async () => (posted = await critical(table)),
      () => clearUp(table, posted),
    ),
  );
}

export async function historyGrowth() {
  const small = await criticalTime(1000, 500);
  return (await criticalTime(10_000, 5000)) / small;
}

async function heapUsed({ world, gm }) {
  // The stand-in's own records of what happened are not the module's.
  for (const log of [world.traffic, world.dice.log, gm.notifications, gm.floatingTexts, gm.sounds]) log.length = 0;
  await new Promise((resolve) => setTimeout(resolve));
  for (let pass = 0; pass < 3; pass++) globalThis.gc();
  return process.memoryUsage().heapUsed;
}

/** Drawing is most of the stand-in's time, so the chat log draws only every twentieth critical. */
async function playMany(table, criticals) {
  const { chat } = table.gm.ui;
  const drawing = { postOne: chat.postOne, updateMessage: chat.updateMessage };
  const resting = { postOne: async () => {}, updateMessage: async () => {} };
  for (let count = 1; count <= criticals; count++) {
    Object.assign(chat, count % 20 ? resting : drawing);
    await clearUp(table, await critical(table));
  }
}

export async function heapGrowth() {
  // A first world loads and compiles all the code, so that the baseline holds it.
  const first = await openDuel();
  await playMany(first, 300);
  const baseline = await close(first, await heapUsed(first));

  const table = await openDuel();
  const retained = [];
  for (const more of [1000, 9000]) {
    await playMany(table, more);
    retained.push((await heapUsed(table)) - baseline);
  }
  console.error(baseline, retained);
  return close(table, retained[1] / retained[0]);
}
