import { describe, expect, test } from "vitest";
import * as make from "../stand-in/dnd5e/creatures.js";
import { dnd5e } from "../stand-in/dnd5e/index.js";
import * as user from "../stand-in/dnd5e/user-actions.js";
import { PLATFORMS, openTable, record } from "./dnd5e-table.js";

const statuses = (actor) => [...actor.statuses].sort();

describe.each(PLATFORMS)("dnd5e actors on Foundry %i with dnd5e %i", (foundry, version) => {
  const open = (creatures) => openTable(foundry, version, creatures);

  test("pack data in older shapes is prepared", async () => {
    const { gm } = await open();
    const { system } = await gm.Actor.create({
      name: "Warlock",
      type: "npc",
      system: {
        abilities: { dex: { value: 18 }, int: { value: 16 } },
        attributes: {
          ac: { calc: "default" },
          movement: { walk: 30 },
          senses: { darkvision: 60 },
          spellcasting: "int",
        },
        details: { cr: 9, spellLevel: 5 },
        resources: { legres: { value: 1, max: 3 } },
      },
      items: [make.armour("Scale", { ac: 14, type: "medium" }), make.armour("Shield", { ac: 2, type: "shield" })],
    });
    expect(system.attributes).toMatchObject({
      prof: 4,
      ac: { value: 18 },
      movement: { walk: 30 },
      spell: { dc: 15, attack: 7 },
    });
    expect([
      system.attributes.senses.ranges.darkvision,
      system.resources.legres.spent,
      system.spells.spell3.max,
    ]).toEqual([60, 2, 2]);
  });

  test("a built creature keeps proficiency 2 at any challenge rating, and effects reach its AC and attack", async () => {
    const { world, gm, left, affect } = await open({ ogre: { cr: 17, ac: 19, attack: { bonus: -1 } } });
    await affect(left.actor, [
      ["system.attributes.ac.bonus", "-2"],
      ["system.attributes.ac.bonus", "-1"],
      ["system.bonuses.mwak.attack", "-2"],
      ["system.attributes.hp.tempmax", -10],
      ["system.abilities.cha.value", -3],
      ["system.attributes.movement.walk", 0.5, "multiply"],
      ["system.attributes.movement.bonus", "-5"],
    ]);
    const { attributes, abilities } = left.actor.system;
    expect(attributes).toMatchObject({ prof: 2, ac: { value: 16 }, hp: { value: 90, effectiveMax: 90 } });
    expect([attributes.movement.walk, attributes.movement.fly, abilities.cha.mod]).toEqual([10, 0, -2]);
    world.dice.script({ d20: [10] });
    expect((await user.pressAttack(gm, await user.useItem(gm, left.actor, "Weapon"))).rolls[0].total).toBe(7);
  });

  test("an unknown effect key or update path is an error", async () => {
    const { world, hero, affect } = await open();
    await expect(hero.update({ "system.attributes.speed": 5 })).rejects.toThrow("no field system.attributes.speed");
    await (await affect(hero, [["system.attributes.ac.penalty", 2]])).delete();
    await world.settle();
    expect(world.errors.splice(0)[0].message).toContain("system.attributes.ac.penalty");
  });

  test("damage meets immunity, modification, resistance and vulnerability in that order", async () => {
    const { left, affect } = await open({ ogre: { resist: ["slashing", "fire"], immune: ["poison"] } });
    await left.actor.update({ "system.traits.dr.bypasses": ["mgc"], "system.attributes.hp.temp": 4 });
    await affect(left.actor, [
      ["system.traits.dr.value", "-fire"],
      ["system.traits.dv.value", "cold"],
      ["system.traits.dm.amount.slashing", "-2"],
    ]);
    const dealt = (type, properties, options) =>
      left.actor.calculateDamage([{ value: 9, type, properties: new Set(properties) }], options).amount;
    expect(["poison", "slashing", "fire", "cold", "healing"].map((type) => dealt(type))).toEqual([0, 3, 9, 18, -9]);
    expect([dealt("slashing", ["mgc"]), dealt("poison", [], { downgrade: true })]).toEqual([7, 4]);
    await left.actor.applyDamage(10);
    expect(left.actor.system.attributes.hp).toMatchObject({ value: 94, temp: 0 });
  });

  test("damage hooks are local, except damageActor, which is silent at 0", async () => {
    const { world, gm, ann, hero } = await open();
    const hooks = ["preCalculateDamage", "calculateDamage", "preApplyDamage", "applyDamage", "damageActor"];
    const [here, there] = [record(gm, hooks), record(ann, hooks)];
    for (const amount of [150, 5]) await hero.applyDamage(amount).then(() => world.settle());
    expect(here.filter((name) => name !== "damageActor")).toEqual([...hooks.slice(0, 4), ...hooks.slice(0, 4)]);
    expect([there, statuses(hero)]).toEqual([["damageActor"], []]);
  });

  test("unconscious stops a creature and leaves prone behind; immunity strips a status", async () => {
    const { world, hero, left, affect } = await open({ ogre: { conditionImmune: ["paralyzed"] } });
    await hero.toggleStatusEffect("unconscious");
    await world.settle();
    expect([statuses(hero), hero.system.attributes.movement.walk]).toEqual([
      ["incapacitated", "prone", "unconscious"],
      0,
    ]);
    await hero.effects.get("dnd5eunconscious").delete();
    expect(statuses(hero)).toEqual(["prone"]);
    await left.actor.toggleStatusEffect("paralyzed");
    expect(statuses(left.actor)).toEqual(version < 6 ? ["incapacitated"] : []);
    await affect(left.actor, [], { statuses: ["paralyzed", "incapacitated"] });
    expect([statuses(left.actor), left.actor.system.attributes.movement.walk]).toEqual([["incapacitated"], 30]);
  });

  test("exhaustion follows the rules version, and a long rest removes a level", async () => {
    const { world, gm, hero } = await open({ hero: { slots: { 1: 2 } } });
    const exhaust = (level) => hero.update({ "system.attributes.exhaustion": level }).then(() => world.settle());
    await exhaust(4);
    world.dice.script({ d20: [10] });
    const [save] = await hero.rollSavingThrow({ ability: "wis" }, { configure: false });
    expect([save.total, hero.system.attributes.movement.walk, statuses(hero)]).toEqual([2, 10, ["exhaustion"]]);

    await hero.update({ "system.attributes.hp.value": 1, "system.spells.spell1.value": 0 });
    const fired = record(gm, ["preLongRest", "longRest", "preRestCompleted", "healActor", "restCompleted"]);
    await hero.longRest().then(() => world.settle());
    expect(fired).toEqual(["preLongRest", "longRest", "preRestCompleted", "restCompleted"]);
    expect(hero.system).toMatchObject({
      attributes: { exhaustion: 3, hp: { value: 100 } },
      spells: { spell1: { value: 2 } },
    });

    await gm.game.settings.set("dnd5e", "rulesVersion", "legacy");
    await exhaust(4);
    expect(hero.system.attributes).toMatchObject({ hp: { max: 50 }, movement: { walk: 15 } });
    await exhaust(6);
    expect(statuses(hero)).toContain("dead");
    await exhaust(0);
    expect(statuses(hero)).toEqual([]);
  });

  test("concentration is challenged by damage, and takes its applied effects with it", async () => {
    const effects = [{ name: "Held", statuses: ["restrained"], duration: { rounds: 2 } }];
    const items = [make.saveSpell("Hold", { level: 1, concentration: true, effects })];
    const { world, gm, ann, hero, left } = await open({ hero: { slots: { 1: 1 }, items } });
    user.target(ann, [left]);
    const card = await user.useItem(ann, hero, "Hold");
    for (let times = 0; times < 2; times++) await user.applyEffectFromTray(gm, card);
    expect(left.actor.effects.map(({ origin }) => origin)).toEqual([[...hero.concentration.effects][0].uuid]);

    await hero.applyDamage(30);
    await hero.update({ "system.attributes.hp.value": 1 }, { dnd5e: { concentrationCheck: false } });
    await world.settle();
    const prompts = ann.game.messages.filter(({ whisper }) => whisper.length);
    expect(prompts).toHaveLength(1);
    await ann.click(ann.messageElement(prompts[0].id).querySelector("button"));
    expect((await user.answerDialog(ann)).rolls[0].options.target).toBe(15);

    await hero.endConcentration().then(() => world.settle());
    expect([statuses(hero), statuses(left.actor)]).toEqual([[], []]);
  });

  test("a linked actor's form is a new actor, and what it gains is lost on reverting", async () => {
    const { world, gm, hero, heroToken, affect } = await open();
    await hero.setFlag("world", "before", 1);
    await affect(hero, []);
    const fired = record(gm, ["transformActor", "revertOriginalForm"]);
    await hero.transformInto(await gm.Actor.create(make.creatureData("Bear", { hp: 34, ac: 11 })));
    const bear = heroToken.actor;
    expect(bear).toMatchObject({
      type: "character",
      flags: { world: { before: 1 }, dnd5e: { originalActor: hero.id } },
    });
    expect([bear.system.attributes.hp.value, bear.system.attributes.ac.value, bear.effects.size]).toEqual([34, 11, 1]);
    await bear.setFlag("world", "after", 2);
    await bear.revertOriginalForm().then(() => world.settle());
    expect([heroToken.actor, hero.flags.world, gm.game.actors.has(bear.id)]).toEqual([hero, { before: 1 }, false]);
    expect(fired).toEqual(["transformActor", "revertOriginalForm"]);
  });

  test("an unlinked token changes in place with no hook, and reverts as a new token", async () => {
    const { world, gm, scene, left, startCombat } = await open();
    const combat = await startCombat();
    await left.actor.applyDamage(10);
    const fired = record(gm, ["transformActor"]);
    await left.actor.transformInto(await gm.Actor.create(make.creatureData("Rat", { hp: 3, attack: {} })));
    expect([left.actor.system.attributes.hp.value, left.actor.isPolymorphed, fired]).toEqual([3, true, []]);
    const restored = await left.actor.revertOriginalForm();
    await world.settle();
    expect([scene.tokens.has(left.id), restored.name, restored.actor.system.attributes.hp.value]).toEqual([
      false,
      "Left",
      90,
    ]);
    expect(combat.turns[1].tokenId).toBe(restored.id);
  });

  test("the sheet edits hit points, deletes effects and casts through the usage dialog", async () => {
    const { world, ann, hero, affect } = await open({
      hero: { attack: undefined, slots: { 1: 1 }, items: [make.healingSpell()] },
    });
    await affect(hero, []);
    const headers = [];
    ann.Hooks.on("getHeaderControlsBaseActorSheet", (app) => void headers.push(app.constructor.name));
    const { element } = await ann.game.actors.get(hero.id).sheet.render({ force: true });
    expect(headers).toContain("CharacterActorSheet");
    const field = Object.assign(element.querySelector('[name="system.attributes.hp.value"]'), { value: "40" });
    field.dispatchEvent(new ann.Event("change", { bubbles: true }));
    await world.settle();
    await ann.click(element.querySelector('[data-action="deleteEffect"]'));
    await ann.click(element.querySelector('[data-action="use"]'));
    await ann.click(ann.document.querySelector('.activity-usage [data-action="use"]'));
    expect([hero.system.attributes.hp.value, hero.effects.size, hero.system.spells.spell1.value]).toEqual([40, 0, 0]);
  });

  test("every status has a name and a placeholder icon", async () => {
    const { gm } = await open();
    const all = Object.values(gm.CONFIG.statusEffects);
    expect(all.map(({ name }) => gm.game.i18n.localize(name))).toContain("Stunned");
    expect(all.filter(({ img }) => !dnd5e(version).asset(img)?.startsWith("<svg"))).toEqual([]);
  });
});

describe("dnd5e 6", () => {
  test("a first toggle of exhaustion ends at level 1 whatever `levels` says; later ones add", async () => {
    const { world, hero } = await openTable(14, 6);
    const levels = [];
    for (const change of [2, 2, -3]) {
      await hero.toggleStatusEffect("exhaustion", { levels: change }).then(() => world.settle());
      levels.push(hero.system.attributes.exhaustion);
    }
    expect(levels).toEqual([1, 3, 0]);
  });

  test("marks the downed in combat when its setting says so", async () => {
    const { world, gm, hero, left, startCombat } = await openTable(14, 6);
    await gm.game.settings.set("dnd5e", "autoApplyDowned", "all");
    await startCombat();
    for (const actor of [hero, left.actor]) await actor.applyDamage(100).then(() => world.settle());
    expect([statuses(hero), statuses(left.actor)]).toEqual([["incapacitated", "prone", "unconscious"], ["dead"]]);
    await hero.applyDamage(-1).then(() => world.settle());
    expect(statuses(hero)).toEqual(["prone"]);
  });

  test("deletes expired effects at once outside combat, and otherwise when it ends", async () => {
    const { world, gm, hero, left, affect, startCombat } = await openTable(14, 6);
    await affect(hero, [], { duration: { value: 6, units: "seconds" } });
    await gm.game.time.advance(6).then(() => world.settle());
    expect(hero.effects.size).toBe(0);

    const combat = await startCombat();
    const effect = await affect(left.actor, [], { duration: { expiry: "targetEnd" } });
    const expiredAfterTurn = () =>
      combat
        .nextTurn()
        .then(() => world.settle())
        .then(() => effect.duration.expired);
    expect([await expiredAfterTurn(), await expiredAfterTurn()]).toEqual([false, true]);
    await combat.endCombat().then(() => world.settle());
    expect(left.actor.effects.size).toBe(0);
  });
});
