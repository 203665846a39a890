import { describe, expect, it } from "vitest";
import { ammunition, rangedWeapon, weapon } from "../stand-in/dnd5e/creatures.js";
import { FOE, HERO, MODULE, PLATFORMS, openTable } from "../support/fixture.js";
import { everyCriticalDoes } from "./one-row.js";

describe.each(PLATFORMS)("dnd5e $dnd5e's own data on Foundry $foundry", (platform) => {
  const open = (items) => openTable({ ...platform, creatures: { hero: { ...HERO, items }, foe: FOE } });

  it.each([
    ["a bow's normal range", rangedWeapon("Arm"), 150],
    ["a reach in metres", weapon("Arm", { properties: ["rch"], range: { units: "m" } }), 10],
    ["a range in metres", rangedWeapon("Arm", { range: { value: 45, long: 180, units: "m" } }), 150],
    ["a javelin's reach in the hand", weapon("Arm", { properties: ["thr"], range: { value: 30, long: 120 } }), 5],
  ])("reads %s in feet", async (_case, item, feet) => {
    const table = await open([item, ammunition()]);
    const { attack } = await table.swing("hero", "foe", { item: "Arm", dice: { d20: [10] } });
    expect(attack.flags[MODULE].swing.source.range).toBe(feet);
  });

  it.each([
    ["1d8+3", { dice: 2, plusMaximum: true }, { d8: [4, 6] }, 4 + 6 + 8 + 3],
    ["2d6kh", { dice: 2 }, { d6: [1, 6, 5, 2] }, 6 + 5],
    ["1d4*2", { dice: 1, plusMaximum: true }, { d4: [3] }, (3 + 4) * 2],
  ])("scales %s by %o", async (formula, shape, dice, damage) => {
    const table = await open([weapon("Arm", { damage: [[formula, "slashing"]] })]);
    await everyCriticalDoes(table, { kind: "shape", ...shape });
    await table.attack("hero", "foe", { item: "Arm", dice: { d20: [20], ...dice } });
    expect(table.state("foe").hp).toBe(100 - damage);
  });

  it("counts the last arrow's bonus when its attack has deleted it", async () => {
    const arrow = ammunition("Arrow", {
      quantity: 1,
      magicalBonus: 2,
      properties: ["mgc"],
      uses: { autoDestroy: true },
    });
    const table = await open([rangedWeapon("Bow"), arrow]);
    await table.swing("hero", "foe", { item: "Bow", dice: { d20: [20], d100: [35], d8: [4, 6] } });
    expect(table.actor("hero").items.getName("Arrow")).toBeUndefined();
    await table.rollAll();
    await table.press(table.player, "damage");
    await table.finish();
    expect(table.state("foe").hp).toBe(100 - 12);
  });
});
