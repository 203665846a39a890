import { builtInTerm } from "./glossary";
import { ohr } from "./ohr";
import type { Library, RuleSet } from "./rule-set";
import { sanctuary } from "./sanctuary";
import { severity } from "./severity";
import { sundered } from "./sundered";
import type { Table } from "./tables";
import { unbound } from "./unbound";

export const RULE_SETS: RuleSet[] = [ohr, unbound, sanctuary, sundered, severity];

/** Every table of a rule set: its own, its fumbles', and those that load on demand. */
export async function allTablesOf(ruleSet: RuleSet): Promise<Table[]> {
  return [...ruleSet.tables, ...(ruleSet.fumbles?.tables ?? []), ...((await ruleSet.loadTables?.()) ?? [])];
}

/** The tables and readings as they ship. */
export async function builtInLibrary(): Promise<Library> {
  const tables = (await Promise.all(RULE_SETS.map(allTablesOf))).flat();
  return {
    table: (id) => tables.find((table) => table.id === id),
    term: builtInTerm,
  };
}
