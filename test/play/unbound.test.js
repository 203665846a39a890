import { describe, expect, it } from "vitest";
import { BOTH_PLATFORMS, labels } from "../rows/unbound-support.js";
import { attackSpell, rangedWeapon, ammunition, saveSpell, weapon } from "../stand-in/dnd5e/creatures.js";
import * as system from "../stand-in/dnd5e/user-actions.js";
import { FOE, HERO, openTable } from "../support/fixture.js";

const names = (table, name = "foe") => table.effects(name).map((effect) => effect.name);
const VENOM = { name: "Venom", duration: { rounds: 3 } };

describe.each(BOTH_PLATFORMS)("on Foundry $foundry with dnd5e $dnd5e", (platform) => {
  /** The hero has +5 and 1d8+3 slashing, and the foe AC 12 and 100 hit points. */
  const open = ({ hero, foe, others, options, ...more } = {}) =>
    openTable({
      ...platform,
      ruleSet: "unbound",
      creatures: { hero: { ...HERO, ...hero }, foe: { ...FOE, ...foe }, ...others },
      ...(options && { settings: { options: { unbound: options } } }),
      ...more,
    });
  const armed = (...items) => ({ attack: undefined, items, slots: { 1: 2, 2: 2, 3: 2 } });
  const slots = (table, level) => table.actor("hero").system.spells[`spell${level}`].value;

  describe("a threat", () => {
    it.each([
      ["is confirmed by meeting the AC", 12, [20, 7], 16, ["Bleed 2"]],
      ["is an ordinary hit one short of it", 12, [20, 6], 8, []],
      ["hits on a 20 whatever the AC", 30, [20, 19], 8, []],
      ["is never confirmed by a 1", 2, [20, 1], 8, []],
      ["starts at 19 with a range of 19", 12, [19, 7], 16, ["Bleed 2"]],
      ["does not start at 18", 12, [18, 20], 8, []],
      ["misses on a 19 that is short of the AC", 25, [19, 20], 0, []],
      ["is no Hotstreak on a 19 and a 20", 24, [19, 20], 16, ["Bleed 2"]],
      ["is no Hotstreak on a 20 and a 19", 12, [20, 19], 16, ["Bleed 2"]],
      ["is a Hotstreak on two 20s, whatever the AC", 30, [20, 20], 22, ["Strength Damage 2"]],
    ])("%s", async (_title, ac, d20, lost, effects) => {
      const table = await open({ hero: { attack: { ...HERO.attack, threat: 19 } }, foe: { ac } });
      await table.attack("hero", "foe", { dice: { d20, d8: [5, 8] } });
      expect([100 - table.state("foe").hp, names(table)]).toEqual([lost, effects]);
    });

    it("is confirmed against each target's own AC", async () => {
      const table = await open({ others: { knight: { ac: 18 } } });
      await table.attack("hero", ["foe", "knight"], { dice: { d20: [20, 10, 10], d8: [5, 5] } });
      expect([table.state("foe").hp, table.state("knight").hp]).toEqual([84, 92]);
      expect([names(table), names(table, "knight")]).toEqual([["Bleed 2"], []]);
    });

    it("asks the GM for an AC that was not recorded", async () => {
      const table = await open();
      await table.actor("foe").toggleStatusEffect("coverTotal");
      await table.world.settle();
      const swing = await table.swing("hero", "foe", { dice: { d20: [20, 10], d8: [5] } });
      expect([labels(table, "roll", table.player), labels(table, "number", table.player)]).toEqual([[], []]);
      await table.press(table.gm, "number");
      await table.answerDialog(table.gm, { total: 16 });
      await table.press(table.player, "roll", { label: "Confirm" });
      await table.applyDamage(await table.rollDamage(swing));
      expect(table.state("foe").hp).toBe(92);
    });

    it("is confirmed with the attack's advantage, for no second arrow", async () => {
      const table = await open({ hero: armed(rangedWeapon("Bow", { bonus: 5 }), ammunition()) });
      await table.attack("hero", "foe", { mode: "advantage", dice: { d20: [3, 20, 2, 7], d8: [5] } });
      expect([table.state("foe").hp, table.actor("hero").items.getName("Arrows").system.quantity]).toEqual([90, 19]);
    });

    it("is for the attacker's owner and the GM to confirm", async () => {
      const table = await open({ join: ["Ann", "Bob"] });
      await table.swing("hero", "foe", { dice: { d20: [20] } });
      expect(Object.values(table.tabs).map((tab) => labels(table, "roll", tab))).toEqual([
        ["Confirm"],
        ["Confirm"],
        [],
      ]);
    });

    it("keeps a Hotstreak at the major tier", async () => {
      const table = await open({ hero: { profile: { tier: "major", rating: 1 } } });
      await table.attack("hero", "foe", { dice: { d20: [20, 20] } });
      expect(names(table)).toEqual(["Con Bleed 1"]);
    });

    it("doubles every damage type, and lets the attacker pick whose effect applies", async () => {
      const damage = [
        ["1d8+3", "slashing"],
        ["1d6", "fire"],
      ];
      const table = await open({ hero: { attack: { bonus: 5, damage } }, foe: { resist: ["fire"] } });
      const swing = await table.swing("hero", "foe", { dice: { d20: [20, 15], d8: [5], d6: [3] } });
      await table.press(table.player, "roll");
      const rolled = await table.rollDamage(swing);
      expect(labels(table, "choose", table.player)).toEqual(["Slashing", "Fire"]);
      await table.press(table.player, "choose", { label: "Fire" });
      await table.applyDamage(rolled);
      expect([table.state("foe").hp, names(table)]).toEqual([100 - 16 - 3, ["Burning 2"]]);
    });

    it("is no Critical Fumble unless a second 1 confirms it", async () => {
      const table = await open();
      await table.attack("hero", "foe", { dice: { d20: [1, 2], d100: [21] } });
      expect([names(table, "hero"), table.state("foe").hp]).toEqual([[], 100]);
      expect(table.text()).toContain("Critical Miss");
    });
  });

  describe("the attack's own effects", () => {
    const rounds = (table, name = "foe") => {
      const { duration } = table.actor(name).effects.getName("Venom").toObject();
      return duration.rounds ?? duration.value;
    };
    const venomous = () => open({ hero: armed(weapon("Fang", { bonus: 5, effects: [VENOM] })) });

    it.each([
      [[20, 2], 3],
      [[20, 15], 6],
      [[20, 20], 12],
    ])("after %j last %i rounds, applied before or after the result, until Undo", async (d20, expected) => {
      const early = await venomous();
      const swing = await early.swing("hero", "foe", { dice: { d20 } });
      await system.applyEffectFromTray(early.gm, swing.usage);
      await early.rollAll();
      await early.applyDamage(await early.rollDamage(swing));
      await early.finish();
      const late = await venomous();
      await system.applyEffectFromTray(late.gm, (await late.attack("hero", "foe", { dice: { d20 } })).usage);
      for (const table of [early, late]) {
        expect(rounds(table)).toBe(expected);
        await table.undo();
        expect(rounds(table)).toBe(3);
      }
    });

    it("last four times as long after a Strong Critical and then a Hotstreak, and no longer", async () => {
      const table = await venomous();
      await system.applyEffectFromTray(
        table.gm,
        (await table.attack("hero", "foe", { dice: { d20: [20, 15] } })).usage,
      );
      await table.attack("hero", "foe", { dice: { d20: [20, 15] } });
      expect(rounds(table)).toBe(6);
      await table.attack("hero", "foe", { dice: { d20: [20, 20] } });
      expect(rounds(table)).toBe(12);
      await table.undo();
      expect(rounds(table)).toBe(6);
    });

    it("are not lengthened by another weapon's critical", async () => {
      const table = await open({ hero: { items: [weapon("Fang", { bonus: 5, effects: [VENOM] })] } });
      const { usage } = await table.attack("hero", "foe", { item: "Fang", dice: { d20: [15] } });
      await system.applyEffectFromTray(table.gm, usage);
      await table.attack("hero", "foe", { item: "Weapon", dice: { d20: [20, 15] } });
      expect(rounds(table)).toBe(3);
    });
  });

  describe("a spell attack", () => {
    const BOLT = attackSpell("Bolt", { level: 2, bonus: 5, damage: [["2d6", "fire"]] });
    const THREES = Array(12).fill(3);

    it.each([
      ["is not doubled when unconfirmed", [20, 2], 2, 2],
      ["gains its level in upcasts", [20, 15], 2, 4],
      ["gains them on top of a higher slot", [20, 15], 3, 5],
    ])("%s", async (_title, d20, level, dice) => {
      const table = await open({ hero: armed(BOLT) });
      await table.attack("hero", "foe", { level, dice: { d20, d6: THREES } });
      expect([table.state("foe").hp, slots(table, level)]).toEqual([100 - 3 * dice, 1]);
      expect(names(table)).toEqual(dice > 2 ? ["Burning 2"] : []);
    });

    it("gains only the effect if it is a cantrip", async () => {
      const table = await open({ hero: armed(attackSpell("Spark", { bonus: 5 })) });
      await table.attack("hero", "foe", { dice: { d20: [20, 15], d10: [7, 7] } });
      expect([table.state("foe").hp, names(table)]).toEqual([93, ["Burning 2"]]);
    });

    it("is maximised by a Hotstreak, with no d100, and its slot comes back once, until Undo", async () => {
      const table = await open({ hero: { ...armed(BOLT), profile: { criticalType: "radiant" } } });
      await table.attack("hero", "foe", { level: 2, dice: { d20: [20, 20] } });
      expect([table.state("foe").hp, table.state("foe").statuses, slots(table, 2)]).toEqual([76, ["blinded"], 2]);
      expect(table.world.dice.log.filter(({ faces }) => faces === 100)).toEqual([]);
      expect(table.text()).toContain("may cast another spell");
      await table.undo();
      expect([table.state("foe").hp, slots(table, 2)]).toEqual([100, 1]);
      await table.press(table.gm, "apply");
      expect(slots(table, 2)).toBe(2);
    });

    it("refunds one slot when two targets are both a Hotstreak", async () => {
      const table = await open({ hero: armed(BOLT), others: { other: {} } });
      await table.attack("hero", "foe", { level: 2, dice: { d20: [2] } });
      await table.attack("hero", ["foe", "other"], { level: 2, dice: { d20: [20, 20, 20] } });
      expect(slots(table, 2)).toBe(1);
      await table.undo();
      await table.undo();
      expect(slots(table, 2)).toBe(0);
    });

    it("refunds one slot when two rays of one casting are both a Hotstreak", async () => {
      const table = await open({ hero: armed(BOLT) });
      await table.attack("hero", "foe", { level: 2, dice: { d20: [2] } });
      const { usage } = await table.attack("hero", "foe", { level: 2, dice: { d20: [20, 20] } });
      await table.attack("hero", "foe", { usage, dice: { d20: [20, 20] } });
      expect(slots(table, 2)).toBe(1);
      await table.undo();
      expect(slots(table, 2)).toBe(1);
      await table.press(table.gm, "apply");
      expect(slots(table, 2)).toBe(1);
    });

    it("refunds nothing from another creature's card that a player's attack names as its own", async () => {
      const table = await open({ hero: armed(BOLT), others: { other: armed(BOLT) } });
      const { usage } = await table.swing("other", "foe", { level: 2, dice: { d20: [2] } });
      table.player.Hooks.on("preCreateChatMessage", (message) => {
        if (message.flags["telling-blow"]?.swing) {
          message.updateSource({ "flags.telling-blow.swing.source.usage": usage.id });
        }
      });
      await table.swing("hero", "foe", { level: 2, dice: { d20: [20, 20] } });
      await table.rollAll();
      await table.press(table.gm, "resultOnly");
      await table.finish();
      expect(table.card.flags["telling-blow"].card.entries[0].state).toBe("landed");
      expect(slots(table, 2)).toBe(1);
      expect(table.gm.game.messages.get(usage.id).system.deltas).not.toBeNull();
    });

    it("draws wild magic from the GM's table, as text", async () => {
      const table = await open({ hero: armed(BOLT) });
      const results = ["Frogs rain down", "Hair turns <b>blue</b> &lt;i&gt;"].map((description, index) => ({
        description,
        range: [index + 1, index + 1],
      }));
      const { uuid } = await table.gm.RollTable.create({ name: "Surges", formula: "1d2", results });
      await table.set("options", { unbound: { wildMagic: uuid } });
      await table.attack("hero", "foe", { dice: { d20: [1, 1], d2: [2] } });
      expect(table.text()).toContain("Hair turns blue <i>");
      expect(table.state("hero").hp).toBe(40);
    });
  });

  describe("a Spellcasting check on each cast", () => {
    const BLAST = saveSpell("Blast", { level: 2, damage: [["3d6", "fire"]] });
    const checking = (spell) => open({ hero: armed(spell), others: { other: {} }, options: { spellCheck: true } });
    async function cast(table, d20) {
      const { player } = table;
      table.script({ d20, d6: Array(12).fill(3) });
      system.target(player, [table.token("foe", player), table.token("other", player)]);
      const usage = await system.useItem(player, table.actor("hero"), "Blast", { level: 2 });
      await table.rollAll();
      await table.applyDamage(await table.rollDamage({ tab: player, usage }));
      await table.finish();
    }

    it.each([
      ["does nothing short of a 20", [19], 9, [], 1],
      ["is not confirmed below 10 + level", [20, 9], 9, [], 1],
      ["is confirmed once for all targets", [20, 10], 15, ["Burning 2"], 1],
      ["refunds one slot on a Hotstreak", [20, 20, 20, 20, 20, 20], 30, [], 2],
    ])("%s", async (_title, d20, lost, effects, left) => {
      const table = await checking(BLAST);
      await cast(table, d20);
      for (const name of ["foe", "other"]) {
        expect([100 - table.state(name).hp, names(table, name)]).toEqual([lost, effects]);
      }
      expect(slots(table, 2)).toBe(left);
    });

    it("leads to wild magic on two 1s", async () => {
      const table = await checking(BLAST);
      await cast(table, [1, 1]);
      expect(table.state("hero").hp).toBe(37);
    });

    it.each([[20], [1]])("leaves a spell's attack roll of %i with nothing to trigger", async (face) => {
      const table = await checking(attackSpell("Bolt", { level: 1, bonus: 5, damage: [["2d6", "fire"]] }));
      await table.attack("hero", "foe", { dice: { d20: [10, face, face], d6: [3, 3, 3, 3] } });
      expect([table.state("foe").hp, names(table), table.cards()]).toEqual([face === 20 ? 94 : 100, [], []]);
    });
  });

  describe("a save", () => {
    it.each([
      [20, "automatic success"],
      [1, "automatic failure"],
      [19, undefined],
    ])("with a natural %i is marked: %s", async (face, mark) => {
      const table = await open({ hero: armed(saveSpell()) });
      const usage = await system.useItem(table.player, table.actor("hero"), "Blast");
      table.script({ d20: [face] });
      const [save] = await system.pressSave(table.gm, usage, [table.token("foe")]);
      expect(table.text(table.gm, save).match(/automatic \w+/)?.[0]).toBe(mark);
    });

    it.each([
      ["passes on a 20 that is short of the DC", 20, 10, 78],
      ["passes by meeting the DC", 17, 20, 78],
      ["fails one short of it", 16, 20, 0],
    ])("against a Hotstreak's death %s", async (_title, face, con, hp) => {
      const table = await open({ foe: { abilities: { con } } });
      await table.attack("hero", "foe", { dice: { d20: [20, 20, face], d100: [100] } });
      expect(table.state("foe").hp).toBe(hp);
    });

    it("fails on a 1 that meets the DC", async () => {
      const table = await open({ hero: { profile: { criticalType: "necrotic", tier: "major" } } });
      await table.actor("foe").update({ "system.abilities.con.bonuses.save": "30" });
      await table.attack("hero", "foe", { dice: { d20: [20, 15, 1] } });
      expect(table.state("foe").statuses).toContain("paralyzed");
    });
  });

  it.each([
    ["ohr", "unbound", { d20: [1, 1], d100: [21] }, ["prone"]],
    ["severity", "sanctuary", { d20: [1], d10: [4] }, ["prone"]],
    ["sundered", "unbound", { d20: [1, 1], d100: [21] }, ["prone"]],
    ["unbound", "sanctuary", { d20: [1, 2], d10: [4] }, ["prone"]],
    ["sanctuary", "unbound", { d20: [1, 2], d10: [4], d100: [21] }, []],
    ["unbound", "none", { d20: [1, 1], d100: [21] }, []],
    ["ohr", "own", { d20: [1, 1], d10: [4], d100: [21] }, []],
  ])("gives %s the fumbles of %s", async (ruleSet, fumbles, dice, statuses) => {
    const table = await open({ ruleSet, settings: { fumbles } });
    await table.attack("hero", "foe", { dice });
    expect(table.state("hero").statuses).toEqual(statuses);
  });
});
