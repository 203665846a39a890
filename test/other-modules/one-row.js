import { putRuleSet, putTable } from "../support/house-rules.js";

/** Plays a house rule set under which every critical does this. */
export async function everyCriticalDoes(table, ...does) {
  const rows = [{ id: "only", range: [1, 1], name: "Only", does }];
  await putTable(table, { id: "one-row", name: "One Row", subject: "target", formula: "1d1", rows });
  await putRuleSet(table, { id: "mine", name: "Mine", critical: "one-row" });
  await table.set("ruleSet", "mine");
}
