import { describe, expect, test } from "vitest";
import { openDialog, answerDialog } from "../stand-in/dnd5e/user-actions.js";
import { PLATFORMS, openTable } from "../support/fixture.js";
import { FACE, ON_PLATFORM, critical, damageMessages, notices, totalOf } from "./support.js";

describe.each(PLATFORMS)(`Damage pressed before the chart is rolled ${ON_PLATFORM}`, (platform) => {
  test.each([false, true])("is held, and issued again on the roller's client (dialog: %s)", async (dialog) => {
    const table = await openTable(platform);
    const swing = await table.swing("hero", "foe", { dice: critical(FACE.triple) });
    expect(await table.rollDamage(swing, { dialog })).toEqual([]);
    expect(notices(table.player)).toContain("still to be made");
    await table.press(table.gm, "roll");
    expect(Boolean(openDialog(table.player))).toBe(dialog);
    if (dialog) await answerDialog(table.player);
    expect(damageMessages(table).map((message) => [message.author.name, totalOf(message)])).toEqual([["Ann", 18]]);
  });

  test("with no GM online, it rolls all the same, and lands when one joins and applies it", async () => {
    const table = await openTable(platform);
    await table.leave("GM");
    await table.rollDamage(await table.swing("hero", "foe", { dice: critical(81) }));
    await table.press(table.player, "roll");
    expect(damageMessages(table).map(totalOf)).toEqual([18]);
    await table.join("GM");
    await table.applyDamage(damageMessages(table));
    expect(table.state("foe")).toMatchObject({ hp: 82, statuses: ["incapacitated"], injuries: 1 });
    expect(table.cards()).toHaveLength(1);
  });
});

test("an impatient second press still makes one roll", async () => {
  const table = await openTable();
  const swing = await table.swing("hero", "foe", { dice: critical(FACE.triple) });
  await table.rollDamage(swing);
  await table.rollDamage(swing);
  await table.rollAll();
  expect(damageMessages(table).map(totalOf)).toEqual([18]);
});

test("a save that cannot shape the damage does not hold it", async () => {
  const table = await openTable();
  const swing = await table.swing("hero", "foe", { dice: critical(FACE.save) });
  await table.press(table.player, "roll");
  expect((await table.rollDamage(swing)).map(totalOf)).toEqual([12]);
});

test.each([
  ["miss", []],
  ["hit", [7]],
])("a held press on a card dismissed as a %s rolls %j", async (as, totals) => {
  const table = await openTable();
  await table.rollDamage(await table.swing("hero", "foe", { dice: critical(FACE.triple) }));
  await table.press(table.gm, "dismiss");
  await table.answerDialog(table.gm, { as });
  expect(damageMessages(table).map(totalOf)).toEqual(totals);
});
