import { describe, expect, it } from "vitest";
import { attackSpell } from "../stand-in/dnd5e/creatures.js";
import { useItem } from "../stand-in/dnd5e/user-actions.js";
import { GENERATIONS, poolOf } from "../support/bought.js";
import { FOE, HERO, openTable } from "../support/fixture.js";

const RESOURCE = "system.resources.primary";
const DRAIN = attackSpell("Drain", { damage: [["1d4", "necrotic"]] });

const drain = (table, attacker = "foe", victim = "hero") =>
  table.attack(attacker, victim, { item: "Drain", dice: { d20: [20, 1] } });
const injure = (table, choose, tier) => table.attack("foe", "hero", { choose, dice: { d20: [20, tier] } });
const act = (table) => useItem(table.player, table.actor("hero"), "Weapon");

describe.each(GENERATIONS)("the Source Dice pool on Foundry $foundry with dnd5e $dnd5e", (platform) => {
  const open = (options = {}) =>
    openTable({
      ...platform,
      ruleSet: "sundered",
      creatures: { foe: { ...FOE, items: [DRAIN] }, hero: { ...HERO, hp: 200, items: [DRAIN] } },
      settings: { options: { sundered: options } },
    });

  it("refills as its own creature's turn starts, and stops at 0", async () => {
    const table = await open({ poolSize: 2 });
    for (let times = 0; times < 3; times++) await drain(table);
    await drain(table, "hero", "foe");
    const spent = () => ["hero", "foe"].map((name) => 6 - poolOf(table, name));
    expect(spent()).toEqual([2, 1]);
    await table.nextTurn();
    expect(spent()).toEqual([0, 1]);
    await table.nextTurn();
    expect(spent()).toEqual([0, 0]);
  });

  it("does not refill when the GM steps back to a turn, or back and forward again", async () => {
    const table = await open();
    await table.nextTurn();
    await drain(table);
    await table.previousTurn();
    await table.nextTurn();
    expect(poolOf(table, "hero")).toBe(5);
    await table.nextTurn();
    await table.previousTurn();
    expect(poolOf(table, "hero")).toBe(5);
    await table.nextTurn(2);
    expect(poolOf(table, "hero")).toBe(6);
  });

  it("adds surcharges up, and Undo gives back each card's own", async () => {
    const table = await open();
    await injure(table, "Bruised", 1);
    const bruised = table.card;
    await injure(table, "Exhaustion", 11);
    await table.nextTurn();
    await act(table);
    expect(poolOf(table, "hero")).toBe(4);
    await act(table);
    expect(poolOf(table, "hero")).toBe(3);
    await table.undo(bruised);
    expect(poolOf(table, "hero")).toBe(4);
    await table.undo();
    expect(poolOf(table, "hero")).toBe(6);
  });

  it("gets nothing from an Undo of a loss that a refill has made good", async () => {
    const table = await open();
    await drain(table);
    const first = table.card;
    await table.nextTurn(2);
    await drain(table);
    await table.undo(first);
    expect(poolOf(table, "hero")).toBe(5);
  });

  it("is the resource that the GM names, on a creature that has it", async () => {
    const table = await open({ poolResource: `${RESOURCE}.value` });
    const dice = () => table.actor("hero").system.resources.primary.value;
    const spend = (value) => table.actor("hero", table.player).update({ [`${RESOURCE}.value`]: value });
    await table.actor("hero").update({ [RESOURCE]: { value: 8, max: 8 } });
    await drain(table);
    await drain(table, "hero", "foe");
    expect([dice(), poolOf(table, "hero"), poolOf(table, "foe")]).toEqual([7, 6, 5]);
    await table.nextTurn(3);
    expect(dice()).toBe(8);
    await spend(3);
    await table.previousTurn();
    await table.nextTurn();
    expect(dice()).toBe(3);
    await table.nextTurn(2);
    expect(dice()).toBe(8);
  });
});
