import { describe, expect, it } from "vitest";
import { createWorld } from "../stand-in/world.js";
import { listen, openTable } from "./core-table.js";

describe.each([13, 14])("documents on Foundry %i", (foundry) => {
  const acChange = (key = "system.ac") =>
    foundry < 14
      ? { changes: [{ key, mode: 2, value: "-2" }] }
      : { system: { changes: [{ key, type: "add", value: "-2" }] } };

  it("refuses writes without permission, with a banner", async () => {
    const { world, gm, ann, hero, ogre } = await openTable(foundry);
    const theirs = await gm.ChatMessage.create({ content: "Hello" });
    await ann.game.actors.get(hero.id).update({ "system.hp": 9 });
    await ann.game.user.setFlag("world", "note", 1);
    const refused = [
      () => ann.game.actors.get(ogre.id).update({ "system.hp": 1 }),
      () => ann.game.actors.get(ogre.id).createEmbeddedDocuments("ActiveEffect", [{ name: "Hex" }]),
      () => ann.game.messages.get(theirs.id).delete(),
      () => ann.ChatMessage.create({ author: gm.game.user.id }),
      () => ann.game.user.update({ role: 4 }),
      () => ann.game.time.advance(6),
    ];
    for (const write of refused) await expect(write()).rejects.toThrow("lacks permission");
    expect([hero.system.hp, ogre.system.hp, world.errors.length, ann.notifications.length]).toEqual([9, 50, 6, 6]);
  });

  it("expands dotted keys, merges objects, replaces arrays, deletes keys and sends only differences", async () => {
    const { world, gm, hero } = await openTable(foundry);
    await hero.update({ "flags.world": { "a.b": 1, list: [1, 2], gone: 1, lost: undefined } });
    await hero.update({ "flags.world": { a: { b: 1, c: 2 }, list: [3] } });
    expect(world.traffic.at(-1).data[0].flags).toEqual({ world: { a: { c: 2 }, list: [3] } });
    await hero.update(foundry < 14 ? { "flags.world.-=gone": null } : { "flags.world.gone": gm._del });
    expect(hero.flags.world).toStrictEqual({ a: { b: 1, c: 2 }, list: [3] });
    expect(await hero.update({ name: "Hero" })).toBeUndefined();
    expect("_del" in gm).toBe(foundry === 14);
  });

  it("keeps a chosen id only when asked, and refuses a duplicate or a second deletion", async () => {
    const { world, hero } = await openTable(foundry);
    const data = { _id: "aaaaaaaaaaaaaaaa", name: "Hex" };
    const create = (entry, options) => hero.createEmbeddedDocuments("ActiveEffect", [entry], options);
    expect((await create(data))[0].id).not.toBe(data._id);
    const [effect] = await create(data, { keepId: true });
    await expect(create(data, { keepId: true })).rejects.toThrow("already exists");
    await expect(create({ ...data, _id: "short" }, { keepId: true })).rejects.toThrow("16");
    const results = await Promise.allSettled([effect.delete(), effect.delete()]);
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
    expect(world.errors.at(-1)).toMatchObject({ source: "error banner", user: "GM" });
  });

  it("runs pre-hooks on the initiator, and carries their options to everyone", async () => {
    const { world, gm, ann, hero } = await openTable(foundry);
    const [before, after] = [listen(ann, "preUpdateActor"), listen(ann, "updateActor")];
    gm.Hooks.on("preUpdateActor", (actor, changes, options) => {
      options.was = actor.system.hp;
      return changes.system.hp > 0;
    });
    await hero.update({ "system.hp": 0 });
    await hero.update({ "system.hp": 4 });
    await world.settle();
    expect(before).toEqual([]);
    expect(after.map(([actor, , options, userId]) => [actor.system.hp, options.was, userId])).toEqual([
      [4, 10, gm.game.user.id],
    ]);
  });

  it("changes only one of the unlinked tokens that share an actor, and remembers it", async () => {
    const { world, ann, ogre, tokens } = await openTable(foundry);
    const [, left, right] = tokens;
    const updates = listen(ann, "updateActor");
    await left.actor.update({ "system.hp": 5 });
    await left.actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Dent", ...acChange() }]);
    await left.actor.items.getName("Club").delete();
    await ogre.update({ "system.ac": 12 });
    await world.settle();
    expect(updates[0][0].uuid).toBe(`${left.uuid}.Actor.${ogre.id}`);
    expect([right.actor.system, right.actor.items.size]).toEqual([{ hp: 50, ac: 12 }, 1]);
    const reopened = await (await createWorld({ foundry, saved: world.save() })).join("Ann");
    for (const actor of [left.actor, ann.fromUuidSync(left.actor.uuid), reopened.fromUuidSync(left.actor.uuid)]) {
      expect([actor.system, actor.items.size]).toEqual([{ hp: 5, ac: 10 }, 0]);
    }
    await left.update({ "delta.system.hp": 7 });
    expect(left.actor.system.hp).toBe(7);
    expect(world.errors).toEqual([]);
  });

  it("rejects the other generation's effects, and reports an unknown effect key", async () => {
    const { world, hero } = await openTable(foundry);
    const create = (data) => hero.createEmbeddedDocuments("ActiveEffect", [{ name: "Hex", ...data }]);
    const wrong =
      foundry < 14 ? [{ duration: { value: 1 } }, { showIcon: 2 }] : [{ duration: { rounds: 1 } }, { changes: [] }];
    for (const data of wrong) await expect(create(data)).rejects.toThrow("is not a field");
    await create(acChange("system.armour"));
    expect(world.errors[0].message).toBe('Unknown effect key "system.armour"');
  });

  it("hides a blind roll from its author, and cleans stored HTML", async () => {
    const { world, gm, ann } = await openTable(foundry);
    world.dice.script({ d20: [17] });
    const { id } = await new ann.Roll("1d20").toMessage(
      {},
      foundry < 14 ? { rollMode: "blindroll" } : { messageMode: "blind" },
    );
    const card = await gm.ChatMessage.create({
      content: '<button data-a="1" onclick="x()">Go</button><script>x()</script>',
    });
    await world.settle();
    expect([gm, ann].map((tab) => tab.messageElement(id).querySelector(".dice-total").textContent)).toEqual([
      "17",
      "?",
    ]);
    expect(card.content).toBe('<button data-a="1">Go</button>');
  });

  it("steps through a combat, skipping the defeated and moving world time both ways", async () => {
    const { world, gm, ann, combat } = await openTable(foundry);
    const changes = listen(ann, "combatTurnChange");
    await gm.game.settings.set("core", "combatTrackerConfig", { skipDefeated: true });
    await combat.turns[1].actor.toggleStatusEffect("dead");
    for (const step of ["startCombat", "nextTurn", "nextTurn"]) await combat[step]();
    await world.settle();
    expect(ann.game.time.worldTime).toBe(6);
    await combat.previousTurn();
    await combat.setInitiative(combat.combatant.id, 99);
    await world.settle();
    expect(changes.map(([, , { round, turn }]) => `${round}.${turn}`)).toEqual(["1.0", "1.2", "2.0", "1.2"]);
    expect([ann.game.combat.turn, ann.game.combat.combatant.name, ann.game.time.worldTime]).toEqual([0, "Right", 0]);
  });

  it("expires an effect on 14 at the turn of whoever was acting, and never on 13", async () => {
    const { world, combat, tokens } = await openTable(foundry);
    await combat.startCombat();
    const duration = foundry < 14 ? { rounds: 1 } : { value: 1, units: "rounds", expiry: "turnStart" };
    const [effect] = await tokens[2].actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Daze", duration }]);
    const states = [];
    for (let turn = 0; turn < 3; turn++) {
      await combat.nextTurn();
      await world.settle();
      states.push(effect.active);
    }
    expect([states, effect.duration.remaining]).toEqual([[true, true, foundry < 14], 0]);
  });

  it("measures the grid and finds walls", async () => {
    const { gm, scene, tokens } = await openTable(foundry);
    const [hero, left, right] = tokens.map((token) => token.object.center);
    await scene.createEmbeddedDocuments("Wall", [{ c: [200, 0, 200, 900] }]);
    const blocked = (to) =>
      gm.CONFIG.Canvas.polygonBackends.move.testCollision(hero, to, { type: "move", mode: "any" });
    expect([gm.canvas.grid.measurePath([hero, right]).distance, blocked(left), blocked(right)]).toEqual([
      15,
      false,
      true,
    ]);
  });
});
