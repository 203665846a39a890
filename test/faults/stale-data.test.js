import { describe, expect, test } from "vitest";
import { openCinderfall } from "../generic/support.js";
import { FACE, OLDEST_AND_NEWEST, ON_PLATFORM, critical, update } from "../play/support.js";
import { MODULE, openTable } from "../support/fixture.js";
import { putTable } from "../support/house-rules.js";
import { giveRow } from "../windows/support.js";
import { cardOf, takeBanners } from "./criticals.js";

const dose = (id, face, lasts) => ({
  id,
  range: [face, face],
  name: id,
  does: [{ kind: "term", term: "sickened", lasts }],
});

describe.each(OLDEST_AND_NEWEST)(`an update that merges ${ON_PLATFORM}`, (platform) => {
  test("a second dose that is undone leaves nothing of its duration on the first", async () => {
    const table = await openTable({ ...platform, ruleSet: "unbound" });
    const rows = [dose("brief", 1, { count: 3 }), dose("long", 2, { count: 1, unit: "minutes", until: ["healed"] })];
    await putTable(table, { id: "unbound-minor", name: "Minor", subject: "target", formula: "1d2", rows });
    await table.hurt("foe", 10);
    for (const { id } of rows) await giveRow(table, "unbound-minor", id, "foe");
    await table.undo();
    await table.heal("foe", 5);
    expect(table.effects("foe").map(({ flags }) => flags[MODULE].running.lasts)).toEqual([{ count: 3 }]);
  });

  test("a roll that was declared a spell by mistake can be declared again as a weapon's", async () => {
    const table = await openCinderfall({ foundry: platform.foundry });
    await table.roll("hero", "foe", { d20: [20] });
    await table.take(table.player, { kind: "spell", level: 3 });
    await table.card.delete();
    await table.world.settle();
    await table.take(table.player, { kind: "melee" });
    expect(cardOf(table).swing.source.melee).toBe(true);
    expect(cardOf(table).swing.source.spellLevel).toBeUndefined();
  });
});

test("damage that was refused as applied already is not taken for the next blow", async () => {
  const table = await openTable();
  const swing = await table.swing("foe", "hero", { dice: critical(FACE.save) });
  await table.rollAll();
  const damage = await table.rollDamage(swing);
  await table.applyDamage(damage);
  await update(table, "hero", { "system.attributes.hp.value": 2 });
  await table.applyDamage(damage);
  await update(table, "hero", { "system.attributes.hp.value": 0 });
  expect(cardOf(table).entries[0].occasion).toMatchObject({ kind: "drop", blow: { dealt: 2 } });
});

test("a critical that could not be stored while no GM was online is sent when one comes", async () => {
  const table = await openTable();
  await table.leave("GM");
  for (let attempt = 0; attempt < 3; attempt++) {
    table.world.network.failNext(({ documentName }) => documentName === "User");
  }
  await table.swing("hero", "foe", { dice: critical(FACE.stunned) });
  expect(takeBanners(table)).toBeGreaterThanOrEqual(3);
  await table.join("GM");
  expect(table.cards()).toHaveLength(1);
});
