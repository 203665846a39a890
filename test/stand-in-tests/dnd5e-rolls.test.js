import { describe, expect, test } from "vitest";
import * as make from "../stand-in/dnd5e/creatures.js";
import * as user from "../stand-in/dnd5e/user-actions.js";
import { PLATFORMS, openTable, record } from "./dnd5e-table.js";

describe.each(PLATFORMS)("dnd5e rolls on Foundry %i with dnd5e %i", (foundry, version) => {
  const open = (creatures) => openTable(foundry, version, creatures);
  async function weaponCard(creatures, name = "Weapon") {
    const table = await open(creatures);
    user.target(table.ann, [table.left]);
    return { ...table, card: await user.useItem(table.ann, table.hero, name) };
  }

  test("a critical hit goes from the card to the target's hit points", async () => {
    const { world, gm, ann, card, left, right } = await weaponCard();
    world.dice.script({ d20: [20], d8: [4, 6] });
    const attack = await user.pressAttack(ann, card);
    expect(attack.rolls[0]).toMatchObject({ total: 25, isCritical: true });
    expect(attack.getOriginatingMessage()).toBe(card);
    expect(attack.getAssociatedActivity().item.name).toBe("Weapon");
    expect(version < 6 ? attack.flags.dnd5e.targets : attack.system.evaluatedTargets).toMatchObject([
      version < 6 ? { uuid: left.actor.uuid, ac: 12 } : { token: left.uuid, ac: 12, isMiss: false },
    ]);
    expect(gm.messageElement(attack.id).querySelector(".target.hit").textContent).toContain("AC 12");
    expect(ann.messageElement(attack.id).querySelector(".target")).toBeNull();

    const damage = await user.pressDamage(ann, card);
    expect(ann.messageElement(damage.id).querySelector("damage-application")).toBeNull();
    await user.applyFromTray(gm, damage);
    expect([left, right].map(({ actor }) => actor.system.attributes.hp.value)).toEqual([87, 100]);
  });

  test("attack hooks fire in order, on the roller's client only", async () => {
    const { gm, ann, card } = await weaponCard();
    const order = ["preRollAttack", "preRollAttackV2", "preRollD20Test", "preRoll", "postBuildAttackRollConfig"];
    order.push("postAttackRollConfiguration", "rollAttack", "rollAttackV2", "postRollAttack");
    const [fired, elsewhere] = [record(ann, order), record(gm, order)];
    await user.pressAttack(ann, card);
    expect([fired, elsewhere]).toEqual([order, []]);
  });

  test("a hook cancels a roll, and a closed dialog reports no rolls", async () => {
    const { ann, card } = await weaponCard();
    ann.Hooks.once("dnd5e.preRollDamage", () => false);
    expect(await user.pressDamage(ann, card)).toBeUndefined();
    let configured;
    ann.Hooks.on("dnd5e.postAttackRollConfiguration", (rolls) => void (configured = rolls));
    await ann.click(ann.messageElement(card.id).querySelector('[data-action="rollAttack"]'));
    await user.openDialog(ann).close();
    await ann.click({ click() {} });
    expect(configured).toEqual([]);
  });

  test.each([
    ["disadvantage", [20, 7], {}, 7],
    ["advantage", [1, 15], {}, 15],
    ["advantage", [3, 4, 18], { elvenAccuracy: true }, 18],
    ["disadvantage", [1, 9, 20], { halflingLucky: true }, 20],
  ])("%s on %j with %j keeps %i", async (mode, d20, dnd5e, kept) => {
    const attack = { spell: true, bonus: 5 };
    const { world, ann, card } = await weaponCard({ hero: { attack, flags: { dnd5e } } }, "Cantrip");
    for (const dialog of [false, true]) {
      world.dice.script({ d20 });
      const [roll] = (await user.pressAttack(ann, card, { mode, dialog })).rolls;
      expect([roll.d20.total, roll.total, roll.isCritical, roll.isFumble]).toEqual([
        kept,
        kept + 5,
        kept === 20,
        false,
      ]);
    }
  });

  test("a copied roll keeps its threat range only if it is configured again", async () => {
    const { world, ann, card } = await weaponCard({ hero: { attack: { bonus: 5, threat: 19 } } });
    const [roll] = (await user.pressAttack(ann, card, { mode: "advantage" })).rolls;
    const repeat = async (configured) => {
      world.dice.script({ d20: [19, 2] }, { otherwise: 1 });
      const copy = await new ann.CONFIG.Dice.D20Roll(roll.formula, {}, { ...roll.options, configured }).evaluate();
      return [copy.d20.results.length, copy.isCritical];
    };
    expect([await repeat(false), await repeat(true)]).toEqual([
      [2, true],
      [4, false],
    ]);
  });

  test("a field added to the attack dialog reaches the build hook", async () => {
    const { world, ann, card } = await weaponCard();
    ann.Hooks.on("renderAttackRollConfigurationDialog", (_app, form) => {
      if (form.querySelector("[name=aim]")) return;
      form.querySelector("fieldset").insertAdjacentHTML("beforeend", '<input type="checkbox" name="aim">');
    });
    ann.Hooks.on("dnd5e.buildAttackRollConfig", (_app, roll, data) => void (data?.object.aim && roll.parts.push("-5")));
    world.dice.script({ d20: [10] });
    const rollMode = foundry < 14 ? "blindroll" : "blind";
    const attack = await user.pressAttack(ann, card, { fill: { aim: true, "roll.0.situational": "1", rollMode } });
    expect([attack.rolls[0].total, attack.blind]).toEqual([11, true]);
  });

  test.each([
    [{}, 2 + 2 + 3],
    [{ multiplier: 1 }, 2 + 3],
    [{ multiplier: 3 }, 2 + 2 + 2 + 3],
    [{ powerfulCritical: true }, 2 + 8 + 3],
    [{ multiplyNumeric: true }, 2 + 2 + 6],
    [{ multiplier: 1, bonusDice: 1, bonusDamage: "10" }, 2 + 2 + 3 + 10],
  ])("critical options %j deal %i, with and without the dialog", async (critical, total) => {
    const { world, ann, card } = await weaponCard();
    ann.Hooks.on("dnd5e.preRollDamage", (config) => void Object.assign(config.critical, critical));
    world.dice.script({}, { otherwise: 2 });
    for (const dialog of [false, true]) {
      expect((await user.pressDamage(ann, card, { critical: true, dialog })).rolls[0].total).toBe(total);
    }
  });

  test("damage follows the card's last attack", async () => {
    const { world, ann, card } = await weaponCard();
    world.dice.script({ d20: [20, 12] });
    await user.pressAttack(ann, card);
    expect((await user.pressDamage(ann, card, { dialog: true })).rolls[0].isCritical).toBe(true);
    expect((await user.pressDamage(ann, card, { critical: false })).rolls[0].isCritical).toBe(false);
    await user.pressAttack(ann, card);
    expect((await user.pressDamage(ann, card)).rolls[0].isCritical).toBe(false);
    expect(card.getAssociatedRolls("attack").map(({ rolls }) => rolls[0].total)).toEqual([25, 17]);
  });

  test("flavours split damage by type, and the tray meets resistance", async () => {
    const hero = { attack: { damage: [["1d8 + 1d6[fire] + 1", "slashing"]] } };
    const { world, gm, ann, card, right } = await weaponCard({ hero, ogre: { resist: ["fire"] } });
    world.dice.script({ d8: [4], d6: [5] });
    await user.applyFromTray(gm, await user.pressDamage(ann, card), { multiplier: 2, selected: [right] });
    expect(right.actor.system.attributes.hp.value).toBe(100 - 10 - 5);
  });

  test("using a bow starts its attack and spends an arrow", async () => {
    const { ann, hero } = await open({ hero: { items: [make.rangedWeapon("Bow"), make.ammunition("Arrows")] } });
    const card = await user.useItem(ann, hero, "Bow", { subsequent: true });
    const attack = await user.answerDialog(ann);
    expect(attack.getOriginatingMessage()).toBe(card);
    expect(hero.items.getName("Arrows").system.quantity).toBe(19);
  });

  test("an upcast spell spends its slot, scales, asks for saves and can be refunded", async () => {
    const { world, gm, ann, hero, left, right } = await open({
      hero: { slots: { 3: 1, 4: 1 }, items: [make.saveSpell("Blast")] },
      ogre: { legendary: true },
    });
    user.target(ann, [left, right]);
    const card = await user.useItem(ann, hero, "Blast", { level: 4 });
    expect(hero.system.spells.spell4.value).toBe(0);
    expect(await user.useItem(ann, hero, "Blast", { level: 4 })).toBeUndefined();

    world.dice.script({ d20: [15, 3] }, { otherwise: 2 });
    const saves = await user.pressSave(gm, card, [left, right], { dialog: true });
    expect(saves.map(({ rolls }) => rolls[0].isSuccess)).toEqual([true, false]);
    await user.applyFromTray(gm, await user.pressDamage(ann, card));
    // Only 6.0's tray halves for a successful save by itself.
    expect([left, right].map(({ actor }) => actor.system.attributes.hp.damage)).toEqual([version < 6 ? 18 : 9, 18]);

    await gm.click(gm.messageElement(saves[1].id).querySelector('[data-action="resistSave"]'));
    expect(version < 6 ? saves[1].flags.dnd5e.roll.forceSuccess : saves[1].system.resisted).toBe(true);
    expect(right.actor.system.resources.legres.value).toBe(2);
    await ann.click(ann.messageElement(card.id).querySelector('[data-action="refundResource"]'));
    expect([hero.system.spells.spell4.value, card.system.deltas]).toEqual([1, null]);
  });

  test("a healing spell heals, and a feature rolls damage only", async () => {
    const items = [make.healingSpell("Cure"), make.damageFeature("Sneak Attack")];
    const { world, gm, ann, hero, heroToken } = await open({ hero: { slots: { 1: 1 }, items } });
    world.dice.script({}, { otherwise: 3 });
    user.target(ann, [heroToken]);
    const sneak = await user.pressDamage(ann, await user.useItem(ann, hero, "Sneak Attack"), { critical: true });
    await user.applyFromTray(gm, sneak);
    await user.applyFromTray(gm, await user.pressDamage(ann, await user.useItem(ann, hero, "Cure")));
    expect(hero.system.attributes.hp.value).toBe(100 - 12 + 6);
  });

  test("saves and checks read bonuses and roll modes, and name their hooks", async () => {
    const { world, gm, hero, affect } = await open({ hero: { abilities: { con: 14 } } });
    await affect(hero, [
      ["system.bonuses.abilities.save", "-1"],
      ["system.abilities.con.bonuses.save", "+4"],
      ["system.abilities.con.save.roll.mode", -1],
      ["system.skills.med.bonuses.check", 3],
    ]);
    const names = [];
    gm.Hooks.on("dnd5e.preRollD20Test", ({ hookNames }) => void names.push(hookNames[0]));
    world.dice.script({ d20: [18, 6, 10, 10, 1] });
    const quick = { configure: false };
    const totals = [await hero.rollConcentration({}, quick), await hero.rollSkill({ skill: "med" }, quick)];
    totals.push(await hero.rollAbilityCheck({ ability: "con" }, quick));
    expect(totals.map(([roll]) => roll.total)).toEqual([6 + 2 + 4 - 1, 13, 12]);
    await hero.applyDamage(100);
    await hero.rollDeathSave({}, quick);
    expect(hero.system.attributes.death.failure).toBe(2);
    expect(names).toEqual(["concentration", "skill", "AbilityCheck", "deathSave"]);
  });
});

test("dnd5e 6 has keys for advantage on attacks", async () => {
  const { ann, hero, affect } = await openTable(14, 6);
  const card = await user.useItem(ann, hero, "Weapon");
  const mode = async () => (await user.pressAttack(ann, card)).rolls[0].options.advantageMode;
  await affect(hero, [["system.rolls.attack.mwak.mode", -1]]);
  expect(await mode()).toBe(-1);
  await affect(hero, [["attack", "1", "dnd5e.advantage"]]);
  expect(await mode()).toBe(0);
  await affect(hero, [["d20", "=1", "dnd5e.advantage"]]);
  expect(await mode()).toBe(1);
});
