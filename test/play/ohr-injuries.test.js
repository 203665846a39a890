import { describe, expect, test } from "vitest";
import { FOE, HERO, PLATFORMS, openTable } from "../support/fixture.js";
import { FACE, ON_PLATFORM, critical, hp, rolledCritical, statuses, strike, strikeHero, totalOf } from "./support.js";

const against = (foe, more) => openTable({ creatures: { hero: HERO, foe: { ...FOE, ...foe } }, ...more });
const asHero = (hero, more) => openTable({ creatures: { hero: { ...HERO, ...hero }, foe: FOE }, ...more });
const rowsOn = (table, card = table.card, tab = table.gm) =>
  [...tab.messageElement(card.id).querySelectorAll(".row-name")].map(({ textContent }) => textContent);

describe("10 more for each injury", () => {
  test("the document's example: 80 with two injuries is 100", async () => {
    const table = await against({ injuries: 2 });
    await strike(table, [80, 11, 4, 4], { d20: [20, 20] });
    // 11 + 20, 4 + 30 and 4 + 40.
    expect(rowsOn(table)).toEqual([
      "I'm Coming Home",
      "Blood-curdling Attack",
      "Nauseating Injury",
      "Shocking Violence",
    ]);
    expect(table.state("foe").injuries).toBe(5);
  });

  test("each critical raises the next, and past 150 is 150", async () => {
    const table = await against({ injuries: 9 });
    await strike(table, 1);
    expect(rowsOn(table)).toEqual(["Rent Armor"]);
    await strike(table, 99);
    expect(rowsOn(table)).toEqual(["Decapitated"]);
  });

  test("an injury that is waiting to land counts", async () => {
    const table = await against();
    await rolledCritical(table, 34);
    await rolledCritical(table, 34);
    expect(table.cards().flatMap((card) => rowsOn(table, card))).toEqual(["Nauseating Injury", "Shocking Violence"]);
  });

  test.each([
    ["in order", [0, 1]],
    ["the later first", [1, 0]],
  ])("of two criticals rolled %s, only the later is raised", async (_order, order) => {
    const table = await against();
    const { usage } = await table.swing("hero", "foe", { dice: { d20: [20, 20], d100: [34, 34] } });
    await table.swing("hero", "foe", { usage });
    for (const nth of order) await table.press(table.player, "roll", { message: table.cards()[nth] });
    expect(table.cards().flatMap((card) => rowsOn(table, card))).toEqual(["Nauseating Injury", "Shocking Violence"]);
  });

  test("a waiting injury counts with no GM online, so the row and its damage stand when one joins", async () => {
    const table = await against();
    await table.leave("GM");
    await rolledCritical(table, FACE.stunned);
    await table.world.clock.advance(5000);
    const { damage } = await rolledCritical(table, FACE.triple - 10);
    expect(damage.map(totalOf)).toEqual([18]);
    await table.join("GM");
    expect(table.cards().flatMap((card) => rowsOn(table, card))).toEqual(["Nauseating Injury", "Hellish Distress"]);
  });

  test("an undone injury no longer counts", async () => {
    const table = await against();
    await strike(table, 34);
    await table.undo();
    await strike(table, 34);
    expect(rowsOn(table)).toEqual(["Nauseating Injury"]);
  });

  test("54-55 rolls twice at the same bonus, and rolls a 54-55 or 100 inside it again", async () => {
    const table = await against({ injuries: 1 });
    await strike(table, [44, 45, 90, 7, 46]);
    expect(table.state("foe")).toMatchObject({ hp: 83, statuses: ["prone"], cha: 9, injuries: 2 });
  });

  test("100 rolls a 54-55 or 100 inside it again, at the bonus that it had reached", async () => {
    const table = await against();
    await strike(table, [100, 17, 44, 90, 46, 31]);
    expect(table.state("foe")).toMatchObject({ hp: 100 - 18 - 5, statuses: ["prone"], cha: 9, injuries: 3 });
  });
});

describe("rows at their edges", () => {
  test("exhaustion of 5 stays 5", async () => {
    const table = await against();
    await table.actor("foe").update({ "system.attributes.exhaustion": 5 });
    await strike(table, FACE.exhausted);
    expect(table.state("foe").exhaustion).toBe(5);
  });

  test("90 takes at least 1 hit point", async () => {
    const table = await against({ hp: 15 });
    await strike(table, 90);
    const left = [];
    for (const turns of [1, 2, 2]) {
      await table.nextTurn(turns);
      left.push(hp(table));
    }
    expect(left).toEqual([2, 1, 0]);
  });

  test("the extra weapon die of 2d6 is one d6", async () => {
    const table = await against();
    await strikeHero(table, 4, { d6: [1, 2, 3, 4, 6, 6] });
    expect(hp(table, "hero")).toBe(40 - 14 - 6);
  });

  test("with two allies beside the target, the GM picks whom 30 strikes", async () => {
    const table = await openTable({ creatures: { hero: HERO, foe: FOE, left: {}, right: { at: [1, 1] } } });
    await table.attack("hero", "foe", { dice: critical(FACE.cleave), choose: "right" });
    expect(["foe", "left", "right"].map((name) => hp(table, name))).toEqual([88, 100, 88]);
  });
});

describe.each(PLATFORMS)(`dropping to 0 ${ON_PLATFORM}`, (platform) => {
  const fell = (table, face) => table.attack("foe", "hero", { dice: { d20: [15], d6: [5, 6], d100: [face] } });

  test("a player character falls prone and rolls, with the blow that felled it", async () => {
    const table = await asHero({ hp: 10, injuries: 1 }, platform);
    await fell(table, FACE.bleedsDealt - 10);
    expect(table.state("hero")).toMatchObject({ hp: 0, injuries: 2, statuses: expect.arrayContaining(["prone"]) });
    expect(
      table
        .effects("hero")
        .map(({ description }) => description)
        .join(),
    ).toMatch(/15 hit points/);
  });

  test("after a critical that drops it, that is a second roll, raised by the first", async () => {
    const table = await asHero({ hp: 10 }, platform);
    await strikeHero(table, [34, 34]);
    expect(table.cards().flatMap((card) => rowsOn(table, card))).toEqual(["Nauseating Injury", "Shocking Violence"]);
    expect(table.state("hero").injuries).toBe(2);
    await table.undo(table.cards()[0]);
    expect(table.state("hero")).toMatchObject({ hp: 10, injuries: 0, statuses: [] });
  });

  test("a row's own damage that drops it calls for the second roll too", async () => {
    const table = await asHero({ hp: 16 }, platform);
    await strikeHero(table, [17, 34]);
    expect(table.cards().flatMap((card) => rowsOn(table, card))).toEqual(["Savage Chop", "Shocking Violence"]);
  });

  test("a decapitated character does not also roll for its fall", async () => {
    const table = await asHero({ injuries: 5 }, platform);
    await strikeHero(table, 100);
    expect(table.cards()).toHaveLength(1);
    expect(table.state("hero")).toMatchObject({ hp: 0, statuses: expect.arrayContaining(["dead"]) });
  });
});

describe("dropping to 0", () => {
  test("the faller's owner rolls, once for each fall", async () => {
    const table = await asHero({}, { join: ["Ann", "Bob"] });
    await table.actor("hero").applyDamage(40);
    await table.world.settle();
    expect([table.player, table.tabs.Bob].map((tab) => table.buttons(tab, "roll").length)).toEqual([1, 0]);
    await table.hurt("hero", 5, { d100: [FACE.exposed] });
    expect(table.cards()).toHaveLength(1);
    await table.heal("hero", 3);
    await table.hurt("hero", 3, { d100: [FACE.exposed - 10] });
    expect(table.state("hero").injuries).toBe(2);
  });

  test("a tick can be the fall", async () => {
    const table = await asHero({ hp: 20 });
    await strikeHero(table, FACE.bleedsDealt);
    await table.nextTurn(2, { d100: [34] });
    expect(rowsOn(table)).toEqual(["Shocking Violence"]);
  });

  test("nothing is rolled out of combat, or for a non-player creature", async () => {
    const table = await against({}, { combat: false });
    await table.hurt("hero", 40);
    await table.startCombat();
    await table.hurt("foe", 100);
    expect(table.cards()).toEqual([]);
  });

  test("an actor's setting has a non-player creature roll, and its results land at 0", async () => {
    const table = await against({ hp: 10, profile: { rollsAtZero: true } }, { foundry: 13, dnd5e: 5 });
    await strike(table, [FACE.scarred, 77]);
    expect(table.state("foe")).toMatchObject({
      hp: 0,
      injuries: 2,
      cha: 7,
      statuses: expect.arrayContaining(["prone"]),
    });
  });

  test("and so it does where the game system marks it dead at 0", async () => {
    const table = await against({ hp: 10, profile: { rollsAtZero: true } });
    await strike(table, [FACE.scarred, 77]);
    expect(table.state("foe")).toMatchObject({ hp: 0, injuries: 2, cha: 7 });
  });
});

describe("mooks and bosses", () => {
  const ROLES = { mook: { hp: 0, injuries: 0 }, boss: { hp: 88, injuries: 0 }, ordinary: { hp: 83, injuries: 1 } };
  test.each([
    ["CR 1/8", "mook", { cr: 0.125 }],
    ["CR 0", "mook", { cr: 0 }],
    ["CR 1/4", "ordinary", { cr: 0.25 }],
    ["CR 1, with the limit at 1", "mook", { cr: 1 }, { mookCr: 1 }],
    ["CR 0, with no mooks", "ordinary", { cr: 0 }, { mookCr: -1 }],
    ["legendary actions", "boss", { legendary: true }],
    ["CR 1/8, set to ordinary", "ordinary", { cr: 0.125, profile: { role: "ordinary" } }],
    ["legendary actions, set to ordinary", "ordinary", { legendary: true, profile: { role: "ordinary" } }],
    ["CR 2, set to mook", "mook", { profile: { role: "mook" } }],
    ["CR 0, set to boss", "boss", { cr: 0, profile: { role: "boss" } }],
  ])("%s: %s", async (_title, role, foe, ohr = {}) => {
    const table = await against(foe, { settings: { options: { ohr } } });
    await strike(table, FACE.fiveAndProne);
    expect(table.state("foe")).toMatchObject(ROLES[role]);
    expect(statuses(table).includes("dead")).toBe(role === "mook");
    expect(table.world.dice.log.some(({ faces }) => faces === 100)).toBe(role === "ordinary");
  });
});
