import { describe, expect, it } from "vitest";
import {
  armour,
  damageFeature,
  healingSpell,
  rangedWeapon,
  utilitySpell,
  weapon,
} from "../stand-in/dnd5e/creatures.js";
import { pressDamage, target, useItem } from "../stand-in/dnd5e/user-actions.js";
import { GENERATIONS, rest } from "../support/bought.js";
import { FOE, HERO, openTable } from "../support/fixture.js";

const MAGE = { ...HERO, attack: { spell: true, bonus: 5, damage: [["2d10", "cold"]] } };
const labelsOf = (buttons) => buttons.map((button) => button.querySelector(".label").textContent.trim());

describe.each(GENERATIONS)("on Foundry $foundry with dnd5e $dnd5e", (platform) => {
  const open = ({ hero = HERO, foe = FOE, ...more } = {}) =>
    openTable({ ...platform, ruleSet: "sundered", creatures: { hero, foe }, ...more });

  describe("a natural critical", () => {
    it("takes its tier from a d20, in fives", async () => {
      const table = await open();
      const tiers = { 1: "Staggered", 5: "Staggered", 6: "Damaged Limb", 10: "Damaged Limb", 11: "Broken Bone" };
      Object.assign(tiers, { 15: "Broken Bone", 16: "Crippling Wound", 20: "Crippling Wound" });
      for (const [face, first] of Object.entries(tiers)) {
        await table.swing("hero", "foe", { dice: { d20: [20, Number(face)] } });
        await table.press(table.player, "roll");
        const picks = labelsOf(table.buttons(table.player, "choose", table.card));
        expect([picks[0], picks.length], `a ${face}`).toEqual([first, face > 15 ? 9 : 5]);
      }
    });

    it("lets only the weapon's owner and the GM pick, and says what each pick does", async () => {
      const table = await open({ hero: { ...HERO, items: [rangedWeapon("Bow")] }, join: ["Ann", "Bob"] });
      await table.swing("hero", "foe", { item: "Bow", dice: { d20: [20, 2] } });
      await table.press(table.player, "roll");
      const picks = table.buttons(table.player, "choose");
      expect(labelsOf(picks)).toEqual(["Staggered", "Minor Nick", "Dazed", "Nausea", "Bruised"]);
      expect(picks[0].querySelector(".detail").textContent).toMatch(/10.*1 round/);
      expect(table.buttons(table.gm, "choose")).toHaveLength(5);
      expect(table.buttons(table.tabs.Bob, "choose")).toEqual([]);
    });

    it("picks at random, with no click, in automatic mode", async () => {
      const table = await open({ settings: { rolls: "automatic" } });
      const swing = await table.swing("hero", "foe", { dice: { d20: [20, 17], d9: [6] } });
      await table.applyDamage(await table.rollDamage(swing));
      expect(table.state("foe")).toMatchObject({ hp: 50, maxHp: 50 });
    });

    it("adds no proficiency bonus for a weapon that its wielder is not proficient with", async () => {
      const maul = weapon("Maul", { damage: [["2d6+3", "bludgeoning"]], system: { proficient: 0 } });
      const table = await open({ hero: { ...HERO, items: [maul] } });
      await table.attack("hero", "foe", { item: "Maul", dice: { d20: [20, 1] } });
      expect(table.state("foe").hp).toBe(85);
      expect(table.state("hero").bank).toBe(2);
    });

    it("maximises every part and a rider, and adds the proficiency bonus once", async () => {
      const damage = [
        ["1d8+3", "slashing"],
        ["1d6", "fire"],
      ];
      const table = await open({ hero: { ...HERO, attack: { bonus: 5, damage }, items: [damageFeature()] } });
      await table.attack("hero", "foe", { dice: { d20: [20, 1] } });
      expect(table.state("foe").hp).toBe(100 - 11 - 6 - 2);
      const sneak = await useItem(table.player, table.actor("hero"), "Sneak Attack");
      await table.applyDamage(await pressDamage(table.player, sneak));
      expect([table.state("foe").hp, table.state("hero").bank, table.cards().length]).toEqual([81 - 12, 2, 1]);
      await table.undo();
      expect([table.state("foe").hp, table.state("hero").bank]).toEqual([100, 0]);
    });

    it("lands its effect though all of the damage is blocked", async () => {
      const table = await open();
      const swing = await table.swing("hero", "foe", { dice: { d20: [20, 1] } });
      await table.rollAll({ choose: "Staggered" });
      await table.applyDamage(await table.rollDamage(swing), { multiplier: 0 });
      expect(table.state("foe")).toMatchObject({ hp: 100, speed: 20 });
      expect(table.state("hero").bank).toBe(0);
    });

    it("is an ordinary hit on adamantine armour, and no natural 1 fumbles", async () => {
      const table = await open({ foe: { items: [armour("Plate", { adamantine: true })] } });
      await table.attack("hero", "foe", { dice: { d20: [1] } });
      expect(table.cards()).toEqual([]);
      await table.attack("hero", "foe", { dice: { d20: [20], d8: [4] } });
      expect([table.state("foe").hp, table.effects("foe")]).toEqual([93, []]);
    });
  });

  describe("a critical counterspell", () => {
    it.each(["before", "after"])("cancels damage and effect %s the damage is applied", async (when) => {
      const table = await open({ hero: MAGE });
      const swing = await table.swing("hero", "foe", { dice: { d20: [20, 8] } });
      await table.rollAll();
      const damage = await table.rollDamage(swing);
      expect(table.buttons(table.player, "counter")).toEqual([]);
      if (when === "before") await table.press(table.gm, "counter");
      await table.applyDamage(damage);
      expect(table.state("foe").hp).toBe(when === "after" ? 78 : 100);
      if (when === "after") await table.press(table.gm, "counter");
      expect(table.state("foe")).toMatchObject({ hp: 100, speed: 30 });
      expect(table.state("hero").bank).toBe(0);
    });

    it("is not offered against a weapon", async () => {
      const table = await open();
      await table.swing("hero", "foe", { dice: { d20: [20] } });
      expect([table.cards().length, table.buttons(table.gm, "counter")]).toEqual([1, []]);
    });
  });

  describe("an injury with no stated end", () => {
    async function injured() {
      const items = [healingSpell(), utilitySpell("Lesser Restoration", { level: 2 })];
      const table = await open({ hero: { ...HERO, items, slots: { 1: 2, 2: 2 } } });
      await table.attack("foe", "hero", { choose: "Broken Bone", dice: { d20: [20, 12] } });
      expect(table.state("hero")).toMatchObject({ hp: 22, speed: 15 });
      return table;
    }

    it("outlasts healing, the fight and rests, and only the GM can treat it", async () => {
      const table = await injured();
      await table.heal("hero", 18);
      await table.endCombat();
      await rest(table, "hero", "long");
      expect(table.state("hero")).toMatchObject({ hp: 40, speed: 15 });
      expect(table.buttons(table.player, "remedy")).toEqual([]);
      await table.press(table.gm, "remedy", { label: "Treat" });
      expect(table.state("hero").speed).toBe(30);
    });

    it("is removed by a spell that removes conditions, one for each casting", async () => {
      const table = await injured();
      await table.attack("foe", "hero", { choose: "Internal Injury", dice: { d20: [20, 12] } });
      target(table.player, [table.token("hero")]);
      await useItem(table.player, table.actor("hero"), "Cure Wounds");
      expect(table.buttons(table.player, "cure")).toEqual([]);
      await useItem(table.player, table.actor("hero"), "Lesser Restoration");
      await table.press(table.player, "cure", { label: "Heal Broken Bone" });
      expect([table.state("hero").speed, table.effects("hero").length]).toEqual([30, 1]);
      expect(table.buttons(table.player, "cure")).toEqual([]);
    });
  });
});

describe.each(GENERATIONS)("a second Major Organ Damage on Foundry $foundry with dnd5e $dnd5e", (platform) => {
  // Each blow is 8 + 3 + 2, and then the maximum is halved.
  async function twice() {
    const table = await openTable({
      ...platform,
      ruleSet: "sundered",
      creatures: { hero: HERO, foe: { ...FOE, hp: 200 } },
    });
    for (let times = 0; times < 2; times++) {
      await table.attack("hero", "foe", { choose: "Major Organ Damage", dice: { d20: [20, 16] } });
    }
    return table;
  }

  it("halves what the first left, and Undo takes both back", async () => {
    const table = await twice();
    expect(table.state("foe")).toMatchObject({ hp: 50, maxHp: 50 });
    await table.undo();
    expect(table.state("foe")).toMatchObject({ hp: 100, maxHp: 100 });
    await table.undo();
    expect(table.state("foe")).toMatchObject({ hp: 200, maxHp: 200 });
  });

  it.each([
    [
      "removed",
      (table) =>
        table
          .effects("foe")[0]
          .delete()
          .then(() => table.world.settle()),
    ],
    ["undone", (table) => table.undo(table.cards()[0])],
  ])("halves the whole maximum once the first is %s", async (_how, end) => {
    const table = await twice();
    await end(table);
    expect(table.state("foe").maxHp).toBe(100);
    expect(table.actor("foe")._source.system.attributes.hp.value).toBeLessThanOrEqual(100);
  });
});
