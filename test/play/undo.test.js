import { describe, expect, test } from "vitest";
import { FOE, HERO, PLATFORMS, openTable } from "../support/fixture.js";
import { FACE, ON_PLATFORM, hp, setStatus, statuses, strike, update } from "./support.js";

describe.each(PLATFORMS)(`Undo ${ON_PLATFORM}`, (platform) => {
  test("takes back the blow, the extra damage, the ticks and the effects, and leaves other damage", async () => {
    const table = await openTable(platform);
    await strike(table, [54, FACE.fiveAndProne, FACE.bleedsDealt]);
    await table.nextTurn(3);
    await table.hurt("foe", 7);
    expect(hp(table)).toBe(100 - 12 - 5 - 24 - 7);
    await table.undo();
    await table.nextTurn(2);
    expect(table.state("foe")).toMatchObject({ hp: 93, statuses: [], injuries: 0 });
  });

  test("gives temporary hit points back as such", async () => {
    const table = await openTable(platform);
    await update(table, "foe", { "system.attributes.hp.temp": 14 });
    await strike(table, FACE.fiveAndProne);
    expect(table.actor("foe").system.attributes.hp).toMatchObject({ value: 97, temp: 0 });
    await table.undo();
    expect(table.actor("foe").system.attributes.hp).toMatchObject({ value: 100, temp: 14 });
  });

  test("takes exhaustion back by its difference", async () => {
    const table = await openTable(platform);
    await update(table, "foe", { "system.attributes.exhaustion": 1 });
    await strike(table, FACE.exhausted);
    await update(table, "foe", { "system.attributes.exhaustion": 5 });
    await table.undo();
    expect(table.state("foe").exhaustion).toBe(2);
  });
});

test("overkill is not given back, and healing since does not lift it past the maximum", async () => {
  const table = await openTable({ creatures: { hero: HERO, foe: { ...FOE, hp: 50 } } });
  await table.hurt("foe", 45);
  await strike(table, FACE.exposed);
  await table.undo();
  expect(hp(table)).toBe(5);
  await table.heal("foe", 40);
  await strike(table, FACE.exposed);
  await table.heal("foe", 15);
  await table.undo();
  expect(hp(table)).toBe(50);
});

test("an earlier card can be undone under a later one that did the same", async () => {
  const table = await openTable();
  await strike(table, FACE.fiveAndProne);
  await strike(table, FACE.fiveAndProne - 10);
  await table.undo(table.cards()[0]);
  expect(table.state("foe")).toMatchObject({ hp: 83, statuses: ["prone"], injuries: 1 });
  await table.undo();
  expect(table.state("foe")).toMatchObject({ hp: 100, statuses: [], injuries: 0 });
});

test("a condition that the GM set by hand stays", async () => {
  const table = await openTable();
  await setStatus(table, "foe", "prone");
  await strike(table, FACE.fiveAndProne);
  await table.undo();
  expect(statuses(table)).toEqual(["prone"]);
});

test("an undone card can be applied again", async () => {
  const table = await openTable();
  await strike(table, FACE.fiveAndProne);
  await table.undo();
  await table.press(table.gm, "apply");
  expect(table.state("foe")).toMatchObject({ hp: 83, statuses: ["prone"], injuries: 1 });
});

test("undoing the card of an ordinary blow's fall takes back only the fall", async () => {
  const table = await openTable({ creatures: { hero: { ...HERO, hp: 10 }, foe: FOE }, foundry: 13, dnd5e: 5 });
  await table.attack("foe", "hero", { dice: { d20: [15], d6: [5, 6], d100: [FACE.scarred] } });
  await table.undo();
  expect(table.state("hero")).toMatchObject({ hp: 0, cha: 10, statuses: [], injuries: 0 });
});
