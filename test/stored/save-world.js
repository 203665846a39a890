import { writeFileSync } from "node:fs";
import { putTable } from "../support/house-rules.js";
import { FOE, HERO, Table } from "../support/table.js";

// Run once for each new format version: npx tsx test/stored/save-world.js 2. A saved world is never written over.
const [format] = process.argv.slice(2);

const HOUSE_TABLE = {
  id: "sanctuary-weapon",
  name: "Slips",
  subject: "attacker",
  formula: "1d2",
  rows: [
    { id: "stub", range: [1, 1], name: "Stubbed Toe", does: [{ kind: "damage", amount: 3, type: "none" }] },
    { id: "none", range: [2, 2], name: "Nothing", does: [] },
  ],
};

for (const platform of [
  { foundry: 13, dnd5e: 5 },
  { foundry: 14, dnd5e: 6 },
]) {
  const creatures = { hero: { ...HERO, profile: { rating: 3 } }, foe: FOE, ogre: FOE, troll: FOE };
  const table = await Table.open({ ...platform, creatures, seed: "stored" });
  // Ohr: 12 damage and Severing Strike, which bleeds 1d10 and takes a hand.
  await table.attack("hero", "foe", { dice: { d20: [20], d8: [4, 5], d100: [50] } });
  // Sundered: two plain hits of 7 bank 4.
  await table.set("ruleSet", "sundered");
  for (let hit = 0; hit < 2; hit++) await table.attack("hero", "troll", { dice: { d20: [10], d8: [4] } });
  // Unbound: the ogre drops its weapon, and a confirmed (4 + 3) × 2 on it waits to be applied.
  await table.set("ruleSet", "unbound");
  await table.attack("ogre", "hero", { dice: { d20: [1, 1], d100: [88] } });
  const swing = await table.swing("hero", "ogre", { dice: { d20: [20, 15], d8: [4] } });
  await table.rollAll();
  await table.rollDamage(swing);
  // Sanctuary, with a table of the GM's own: a fumble is rolled with no GM online.
  await putTable(table, HOUSE_TABLE);
  await table.set("ruleSet", "sanctuary");
  await table.leave("GM");
  await table.swing("hero", "troll", { dice: { d20: [1], d2: [1] } });
  await table.rollAll();

  const file = new URL(`format-${format}-foundry-${platform.foundry}.json`, import.meta.url);
  writeFileSync(file, `${JSON.stringify({ ...platform, saved: table.world.save() })}\n`, { flag: "wx" });
  await table.world.close();
}
