import { GLOSSARY, type Term } from "../rules/glossary";
import type { Table } from "../rules/tables";
import { houseRules, shippedTables } from "./rulebook";

export const builtInTables = (): Table[] => [...shippedTables.values()];

const byId = <Item extends { id: string }>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [item.id, item])).values(),
];

/** All that is in force, with a GM's copies in place of the built-in ones and their own at the end. */
export const allTables = (): Table[] => byId([...shippedTables.values(), ...(houseRules?.tables() ?? [])]);

export const allTerms = (): Term[] => byId([...GLOSSARY, ...(houseRules?.terms() ?? [])]);

export const importedCharts = (): { id: string; name: string }[] => houseRules?.charts() ?? [];
