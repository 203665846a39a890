import { MODULE, Table } from "../support/table.js";
import { close } from "./duel.js";

const isWrite = ({ kind }) => kind === "write";

async function trafficOf(options, prepare, act) {
  const table = await Table.open(options);
  await prepare(table);
  const before = table.world.traffic.length;
  await act(table);
  await close(table);
  return table.world.traffic.slice(before);
}

/** The traffic of an attack, less that of the same attack with the module set to off, which is the system's. */
async function ownTraffic(ruleSet, settings, dice, counts) {
  const attack = (table) => table.attack("hero", "foe", { dice });
  const [on, off] = [
    await trafficOf({ ruleSet, settings }, () => {}, attack),
    await trafficOf({ ruleSet: "off" }, () => {}, attack),
  ];
  return on.filter(counts).length - off.filter(isWrite).length;
}

export async function writesPlainAttack() {
  const counts = [];
  for (const ruleSet of ["ohr", "unbound", "sanctuary", "severity"]) {
    counts.push(await ownTraffic(ruleSet, {}, { d20: [8] }, () => true));
  }
  return Math.max(...counts);
}

/** Ohr's Monster Kill: 10 extra damage, blinded, prone and stunned. */
export const writesCritical = () =>
  ownTraffic("ohr", { rolls: "automatic" }, { d20: [20], d100: [98], d4: [3] }, isWrite);

/** Two turn changes, one of them into a new round, with timed effects running on both creatures. */
export async function writesQuietTurn() {
  const prepare = async (table) => {
    await table.attack("hero", "foe", { dice: { d20: [20], d100: [98], d4: [4] } });
    await table.gm.game.modules
      .get(MODULE)
      .api.applyCondition("sickened", table.token("hero"), { lasts: { count: 9 } });
    await table.world.settle();
  };
  const turns = (table) => table.nextTurn(2);
  const [on, off] = [await trafficOf({}, prepare, turns), await trafficOf({ ruleSet: "off" }, () => {}, turns)];
  return on.length - off.length;
}
