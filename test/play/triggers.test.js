import { describe, expect, test } from "vitest";
import { ammunition, armour, creatureData, rangedWeapon } from "../stand-in/dnd5e/creatures.js";
import { FOE, HERO, PLATFORMS, openTable } from "../support/fixture.js";
import { FACE, ON_PLATFORM, critical, damageMessages, hp, setStatus, strike, totalOf, update } from "./support.js";

const KEEN = { ...HERO, attack: { ...HERO.attack, threat: 19 } };

describe.each(PLATFORMS)(`what starts a critical ${ON_PLATFORM}`, (platform) => {
  const open = (creatures, more) =>
    openTable({ ...platform, creatures: { hero: HERO, foe: FOE, ...creatures }, ...more });

  test("the kept d20, after advantage and rerolls", async () => {
    const table = await open(
      { hero: { ...HERO, flags: { dnd5e: { halflingLucky: true } } } },
      { settings: { fumbles: "sanctuary" } },
    );
    const cards = [];
    for (const [mode, d20] of [
      ["disadvantage", [20, 7]],
      [undefined, [19]],
      ["advantage", [7, 20]],
      [undefined, [1, 20]],
    ]) {
      await table.swing("hero", "foe", { mode, dice: { d20 } });
      cards.push(table.cards().length);
    }
    expect(cards).toEqual([0, 0, 1, 2]);
    expect(table.text()).toContain("Critical Hit");
  });

  test("a wider critical range, whatever the AC", async () => {
    const table = await open({ hero: KEEN, foe: { ac: 30 } });
    await strike(table, FACE.fiveAndProne, { d20: [19] });
    expect(table.state("foe")).toMatchObject({ hp: 83, injuries: 1 });
  });

  test.each([true, false])(
    "choosing Critical for the damage (dialog: %s), which then takes the row's shape",
    async (dialog) => {
      const table = await open();
      const swing = await table.swing("hero", "foe", { dice: critical(FACE.triple, { d20: [15] }) });
      expect(await table.rollDamage(swing, { critical: true, dialog })).toEqual([]);
      await table.rollAll();
      await table.applyDamage(damageMessages(table));
      expect(table.state("foe")).toMatchObject({ hp: 82, injuries: 1 });
    },
  );

  test("a hit on a paralyzed or unconscious creature within 5 ft, but not a miss or a hit from further", async () => {
    const table = await open({ sleeper: { at: [0, 1] }, far: { at: [2, 0] } });
    for (const [name, status] of [
      ["foe", "paralyzed"],
      ["sleeper", "unconscious"],
      ["far", "paralyzed"],
    ]) {
      await setStatus(table, name, status);
    }
    const attack = (name, face) => table.attack("hero", name, { dice: critical(FACE.exposed, { d20: [face, face] }) });
    await attack("foe", 6);
    await attack("far", 7);
    expect(table.cards()).toEqual([]);
    await attack("foe", 7);
    await attack("sleeper", 7);
    expect(["foe", "sleeper", "far"].map((name) => hp(table, name))).toEqual([88, 88, 93]);
    expect(table.cards()).toHaveLength(2);
  });

  test.each([
    ["adamantine armour", { items: [armour("Plate", { adamantine: true })] }, { hp: 93, injuries: 0 }],
    ["an actor's setting", { profile: { criticalImmune: true } }, { hp: 93, injuries: 0 }],
    [
      "adamantine in the pack",
      { items: [armour("Plate", { adamantine: true, equipped: false })] },
      { hp: 83, injuries: 1 },
    ],
  ])("a natural 20 against %s", async (_title, foe, expected) => {
    const table = await open({ foe: { ...foe, ac: 30 } });
    await strike(table, FACE.fiveAndProne);
    expect(table.state("foe")).toMatchObject(expected);
  });

  test("a confirmation repeats the bonus and advantage against each recorded AC, and spends no ammunition", async () => {
    const items = [rangedWeapon("Bow", { bonus: 5 }), ammunition()];
    const table = await open({ hero: { ...HERO, items }, knight: { ac: 22 } }, { ruleSet: "sanctuary" });
    const dice = { d20: [20, 2, 3, 8, 3, 8], d8: [4, 5, 6] };
    const swing = await table.swing("hero", ["foe", "knight"], { item: "Bow", mode: "advantage", dice });
    const arrows = () => table.actor("hero").items.getName("Arrows").system.quantity;
    const before = arrows();
    await update(table, "foe", { "system.attributes.ac.flat": 25 });
    await table.rollAll();
    await table.applyDamage(await table.rollDamage(swing));
    // 8 + 5 beats AC 12, for 4 and the die's maximum; it does not beat 22, for doubled dice.
    expect([hp(table), hp(table, "knight"), arrows()]).toEqual([100 - 12, 100 - 11, before]);
  });

  test("with no target, the GM picks one", async () => {
    const table = await open({ foe: { injuries: 1 } });
    const swing = await table.swing("hero", [], { dice: critical(FACE.fiveAndProne - 10) });
    expect(table.buttons(table.player, "target")).toEqual([]);
    await table.press(table.gm, "target");
    await table.answerDialog(table.gm, { target: table.token("foe").uuid });
    await table.rollAll();
    await table.applyDamage(await table.rollDamage(swing));
    expect(table.state("foe")).toMatchObject({ hp: 83, statuses: ["prone"], injuries: 2 });
  });
});

test("with no target, the GM can pick an actor that has no token", async () => {
  const table = await openTable();
  const actor = await table.gm.Actor.create(creatureData("Offstage"));
  const swing = await table.swing("hero", [], { dice: critical(FACE.fiveAndProne) });
  await table.press(table.gm, "target");
  await table.answerDialog(table.gm, { target: actor.uuid });
  await table.rollAll();
  await table.rollDamage(swing);
  await table.press(table.gm, "apply");
  expect([actor.system.attributes.hp.value, actor.statuses.has("prone")]).toEqual([83, true]);
});

test("Nobody only narrates", async () => {
  const table = await openTable();
  const swing = await table.swing("hero", [], { dice: critical(81) });
  await table.press(table.gm, "nobody");
  await table.rollAll();
  expect((await table.rollDamage(swing)).map(totalOf)).toEqual([18]);
  expect(table.text()).toMatch(/Gutted.*Left for the GM.*incapacitated/);
  expect(table.state("foe")).toMatchObject({ hp: 100, statuses: [], injuries: 0 });
});

test("with no AC, the GM is asked for it", async () => {
  const table = await openTable({ ruleSet: "sanctuary" });
  const swing = await table.swing("hero", [], { dice: { d20: [20, 10], d8: [4] } });
  await table.press(table.gm, "nobody");
  await table.press(table.gm, "number");
  await table.answerDialog(table.gm, { total: 14 });
  await table.rollAll();
  expect((await table.rollDamage(swing)).map(totalOf)).toEqual([4 + 8 + 3]);
});

test("a step that asks for another natural 20 is not met by a 19 in range", async () => {
  const table = await openTable({ ruleSet: "sanctuary", creatures: { hero: KEEN, foe: FOE } });
  await table.attack("hero", "foe", { dice: { d20: [19, 19, 20], d8: [4] } });
  expect(hp(table)).toBe(100 - (4 + 8 + 3));
});

test.each([
  ["ohr", "own", 0],
  ["sundered", "own", 0],
  ["severity", "own", 0],
  ["sanctuary", "none", 0],
  ["sanctuary", "own", 1],
  ["ohr", "sanctuary", 1],
  ["ohr", "unbound", 1],
  ["off", "sanctuary", 0],
])("a natural 1 under %s, with fumbles set to %s, makes %i cards", async (ruleSet, fumbles, cards) => {
  const table = await openTable({ ruleSet, settings: { fumbles } });
  await table.swing("hero", "foe", { mode: "advantage", dice: { d20: [1, 8] } });
  await table.swing("hero", "foe", { dice: { d20: [1] } });
  expect(table.cards()).toHaveLength(cards);
});

test("switched off, a critical is the game system's alone", async () => {
  const table = await openTable({ ruleSet: "off" });
  await strike(table, FACE.triple);
  expect([hp(table), table.cards()]).toEqual([88, []]);
});
