import { MODULE, RULE_SETS, Table } from "../support/table.js";
import { close } from "./duel.js";

const bytesOf = ({ fetchedScripts }) => fetchedScripts.reduce((sum, { bytes }) => sum + bytes, 0);

async function mostOfAnyRuleSet(options, tabAt) {
  const sizes = [];
  for (const ruleSet of RULE_SETS) {
    const table = await Table.open({ ruleSet, ...options });
    sizes.push(await close(table, bytesOf(await tabAt(table))));
  }
  return Math.max(...sizes);
}

/** Joins a fight that has a landed critical in the log, and an effect running. */
const rejoin = (name) => async (table) => {
  await table.attack("hero", "foe", { dice: { d20: [20, 15], d100: [18] } });
  await table.gm.game.modules.get(MODULE).api.applyCondition("bleed", table.token("foe"));
  if (table.cards().length !== 2 || !table.effects("foe").length) throw new Error("The critical did not land.");
  return table.tabs[name].reload();
};

export function startupBytes() {
  return mostOfAnyRuleSet({ combat: false }, (table) => table.gm.reload());
}

export function playerRejoinBytes() {
  return mostOfAnyRuleSet({}, rejoin("Ann"));
}

export function gmRejoinBytes() {
  return mostOfAnyRuleSet({}, rejoin("GM"));
}
