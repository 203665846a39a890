import { describe, expect, test } from "vitest";
import { damageFeature } from "../stand-in/dnd5e/creatures.js";
import { target, useItem } from "../stand-in/dnd5e/user-actions.js";
import { FOE, HERO, PLATFORMS, openTable } from "../support/fixture.js";
import { FACE, ON_PLATFORM, critical, hp, rolledCritical, runMenu, strike, totalOf } from "./support.js";

const ROGUE = { ...HERO, items: [damageFeature("Sneak Attack", { damage: [["1d6", "piercing"]] })] };
const openAlley = (more, creatures) => openTable({ creatures: { hero: ROGUE, foe: FOE, ...creatures }, ...more });

/** Its dice come to 2, 2 + 4 or 2 + 4 + 6. */
async function sneakAttack(table) {
  const tab = table.player;
  table.script({ d6: [2, 4, 6] });
  const [message] = await table.rollDamage({
    tab,
    usage: await useItem(tab, table.actor("hero", tab), "Sneak Attack"),
  });
  return message;
}

async function attackInTurn(table, d20, face) {
  const first = await table.swing("hero", "foe", { dice: critical(face, { d20, d8: [4, 5, 6, 7] }) });
  const swings = [first];
  while (swings.length < d20.length) swings.push(await table.swing("hero", "foe", { usage: first.usage }));
  await table.rollAll();
  return swings;
}

describe.each(PLATFORMS)(`which damage is the blow's ${ON_PLATFORM}`, (platform) => {
  test.each([
    [
      [20, 12],
      [12, 9],
    ],
    [
      [12, 20],
      [7, 14],
    ],
    [
      [2, 20, 12],
      [12, 9],
    ],
  ])("attacks of %j from one card take damage of %j, oldest hit first", async (d20, totals) => {
    const table = await openAlley(platform);
    const [swing] = await attackInTurn(table, d20, FACE.fiveAndProne);
    const damage = [...(await table.rollDamage(swing)), ...(await table.rollDamage(swing))];
    expect(damage.map(totalOf)).toEqual(totals);
    await table.applyDamage(damage);
    expect(table.state("foe")).toMatchObject({ hp: 100 - 21 - 5, injuries: 1 });
  });

  test("the GM can give a roll to another attack", async () => {
    const table = await openAlley(platform);
    const [first, second] = await attackInTurn(table, [12, 20], FACE.bleedsDealt);
    const [damage] = await table.rollDamage(first);
    await runMenu(table, table.gm, damage, "Give to Another Attack");
    await table.answerDialog(table.gm, { swing: second.attack.id });
    await table.applyDamage(damage);
    await table.nextTurn();
    expect(table.state("foe")).toMatchObject({ hp: 100 - 7 - 7, injuries: 1 });
  });

  test("a rider takes the blow's shape, with no second result", async () => {
    const table = await openAlley(platform);
    const { damage } = await rolledCritical(table, FACE.triple);
    await table.applyDamage([...damage, await sneakAttack(table)]);
    expect(table.state("foe")).toMatchObject({ hp: 100 - 18 - 12, injuries: 1 });
    expect(table.cards()).toHaveLength(1);
  });

  test("a rider that is applied after the result landed still counts towards it, and Undo takes both back", async () => {
    const table = await openAlley(platform);
    await strike(table, FACE.halfAndFive);
    await table.applyDamage(await sneakAttack(table));
    expect(table.state("foe")).toMatchObject({ hp: 82 - 41 - 5, injuries: 1 });
    await table.undo();
    expect(table.state("foe")).toMatchObject({ hp: 100, injuries: 0 });
  });

  test("a detached roll no longer counts", async () => {
    const table = await openAlley(platform);
    const { damage } = await rolledCritical(table, FACE.bleedsDealt);
    await runMenu(table, table.player, await sneakAttack(table), "Detach from the Attack");
    await table.applyDamage(damage);
    await table.nextTurn();
    expect(hp(table)).toBe(100 - 12 - 12);
  });

  test("targets whose outcomes differ get a roll each, from one press, whoever is targeted by then", async () => {
    const table = await openAlley(platform, { other: {}, third: {} });
    const dice = critical([FACE.triple, FACE.exposed, FACE.frightened], { d8: [4, 5, 6, 1, 2] });
    const swing = await table.swing("hero", ["foe", "other", "third"], { dice });
    await table.rollAll();
    target(table.player, []);
    const damage = await table.rollDamage(swing);
    expect(damage.map(totalOf)).toEqual([18, 6]);
    await table.applyDamage(damage);
    expect(["foe", "other", "third"].map((name) => hp(table, name))).toEqual([82, 94, 94]);
  });
});

describe("riders", () => {
  test.each(["before", "after"])("one rolled %s the result landed is part of what bleeds", async (when) => {
    const table = await openAlley();
    const { damage } = await rolledCritical(table, FACE.bleedsDealt);
    if (when === "after") await table.applyDamage(damage);
    const rider = await sneakAttack(table);
    await table.applyDamage(when === "after" ? rider : [...damage, rider]);
    await table.nextTurn();
    expect(hp(table)).toBe(100 - 18 - 18);
  });

  test("one detached after it was applied is left out of the result, and its damage stays", async () => {
    const table = await openAlley();
    await strike(table, FACE.bleedsDealt);
    const rider = await sneakAttack(table);
    await table.applyDamage(rider);
    await runMenu(table, table.gm, rider, "Detach from the Attack");
    await table.nextTurn();
    expect(hp(table)).toBe(100 - 18 - 12);
  });

  test("a late one is not altered by the effect that its own blow caused", async () => {
    const hero = { ...HERO, items: [damageFeature("Sneak Attack", { damage: [["1d6", "slashing"]] })] };
    const table = await openAlley({}, { hero });
    await strike(table, FACE.vulnerable);
    await table.applyDamage(await sneakAttack(table));
    expect(hp(table)).toBe(100 - 12 - 6);
  });

  test("a late one counts in full, though the result had left fewer hit points than it deals", async () => {
    const table = await openAlley({}, { foe: { hp: 32 } });
    await strike(table, FACE.halfAndFive);
    await table.applyDamage(await sneakAttack(table));
    expect(table.state("foe")).toMatchObject({ hp: 14 - 7 - 5, injuries: 1, statuses: [] });
  });

  test("a late one does not have a character fall who is left standing once it is counted", async () => {
    const table = await openAlley({}, { foe: { ...HERO, hp: 32, disposition: -1 } });
    await strike(table, FACE.halfAndFive);
    await table.applyDamage(await sneakAttack(table));
    await table.finish();
    expect(table.state("foe")).toMatchObject({ hp: 2, injuries: 1, statuses: [] });
  });

  test.each([
    ["the turn's end", (table) => table.nextTurn()],
    ["the next attack", (table) => table.swing("hero", "foe", { dice: { d20: [12] } })],
  ])("after %s, a damage roll no longer joins the critical", async (_title, moveOn) => {
    const table = await openAlley();
    await strike(table, FACE.triple);
    await moveOn(table);
    expect(totalOf(await sneakAttack(table))).toBe(2);
  });

  test("a reassigned one counts towards its new attack", async () => {
    const table = await openAlley();
    const { attack } = await strike(table, FACE.bleedsDealt);
    await table.swing("hero", "foe", { dice: { d20: [12] } });
    const rider = await sneakAttack(table);
    await runMenu(table, table.gm, rider, "Give to Another Attack");
    await table.answerDialog(table.gm, { swing: attack.id });
    await table.applyDamage(rider);
    await table.nextTurn();
    expect(hp(table)).toBe(100 - 14 - 14);
  });
});
