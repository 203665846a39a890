import { RULE_SETS } from "../src/rules";
import { jsonText } from "./project";
import { countRows } from "./row-counts";

const counts = await Promise.all(RULE_SETS.map(async (ruleSet) => [ruleSet.id, await countRows(ruleSet)] as const));
process.stdout.write(jsonText(Object.fromEntries(counts)));
