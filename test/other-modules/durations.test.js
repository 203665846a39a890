import { describe, expect, it } from "vitest";
import { dae, timesUp } from "../stand-in/modules/durations.js";
import { FOE, HERO, MODULE, openTable } from "../support/fixture.js";

const WORLDS = [
  ["Times Up and DAE on 13", { foundry: 13, dnd5e: 5, modules: [timesUp(), dae()] }],
  ["DAE on 14", { foundry: 14, dnd5e: 5, modules: [dae()] }],
  [
    "DAE on 14, ending effects with their combat",
    { foundry: 14, dnd5e: 6, modules: [dae({ expireOnCombatEnd: true })] },
  ],
];

/** Ohr's rows: 34-36 stuns for a round, and 80 bleeds 2d10 a round. */
const row = (d100, more) => ({ dice: { d20: [20], d100: [d100], ...more } });
const isStunned = (table) => table.state("foe").statuses.includes("stunned");

/** Gives the foe's one effect more rounds than any row does. */
async function lengthen(table, rounds) {
  const request = {
    type: "editEffect",
    creature: { uuid: table.actor("foe").uuid },
    effect: table.effects("foe")[0].id,
    rounds,
  };
  const assistant = await table.join("Assistant");
  assistant.game.socket.emit(`module.${MODULE}`, { type: "request", id: "lengthen", request });
  await table.world.settle();
}

async function wait(table, seconds) {
  await table.gm.game.time.advance(seconds);
  await table.world.settle();
}

describe.each(WORLDS)("%s", (_name, world) => {
  it.each([
    ["after", { hero: HERO, foe: FOE }, 0],
    ["before", { foe: FOE, hero: HERO }, 1],
  ])("stuns a creature %s the attacker for exactly one turn", async (_place, creatures, lead) => {
    const table = await openTable({ ...world, creatures });
    await table.nextTurn(lead);
    await table.attack("hero", "foe", row(35));
    await table.nextTurn();
    expect([isStunned(table), table.effects("foe").length]).toEqual([true, 1]);
    await table.nextTurn();
    expect([isStunned(table), table.effects("foe").length]).toEqual([false, 0]);
  });

  it("keeps a stun when a newcomer joins at the top of the order", async () => {
    const table = await openTable({ ...world, creatures: { hero: HERO, foe: FOE, wolf: FOE }, combat: false });
    await table.startCombat(["hero", "foe"]);
    await table.attack("hero", "foe", row(35));
    await table.combat.createEmbeddedDocuments("Combatant", [{ tokenId: table.token("wolf").id, initiative: 200 }]);
    await table.world.settle();
    while (table.combat.round < 2) await table.nextTurn();
    expect([table.combat.combatant.name, isStunned(table)]).toEqual(["wolf", true]);
    await table.nextTurn();
    expect(isStunned(table)).toBe(false);
  });

  it("leaves nothing behind after Undo", async () => {
    const table = await openTable(world);
    await table.attack("hero", "foe", row(99));
    expect(table.state("foe").statuses).toEqual(["blinded", "incapacitated", "prone", "stunned"]);
    await table.undo();
    expect(table.actor("foe").effects.contents).toEqual([]);
  });

  it("ticks a bleed once a round", async () => {
    const table = await openTable(world);
    await table.attack("hero", "foe", row(80));
    const before = table.state("foe").hp;
    await table.nextTurn(1, { d10: [3, 4] });
    expect(table.state("foe").hp).toBe(before - 7);
  });

  it("carries an effect into a combat with all that is left of it", async () => {
    const table = await openTable({ ...world, combat: false });
    await table.attack("hero", "foe", row(35));
    await wait(table, 2);
    await table.startCombat();
    await table.nextTurn();
    expect(isStunned(table)).toBe(true);
    await table.nextTurn();
    expect(isStunned(table)).toBe(false);
  });

  it("carries a long effect out of its combat with all that is left of it", async () => {
    const table = await openTable(world);
    await table.attack("hero", "foe", row(35));
    await lengthen(table, 12);
    await table.nextTurn();
    await table.endCombat();
    const left = table.effects("foe")[0].flags[MODULE].running.clock.time - table.gm.game.time.worldTime;
    expect(left).toBeGreaterThanOrEqual(11 * 6);
    await wait(table, left - 1);
    expect(isStunned(table)).toBe(true);
    await wait(table, 1);
    expect([isStunned(table), table.effects("foe").length]).toEqual([false, 0]);
  });

  it("still lets the GM switch an effect off and delete it", async () => {
    const table = await openTable(world);
    await table.attack("hero", "foe", row(35));
    await table.effects("foe")[0].update({ disabled: true });
    await table.world.settle();
    expect(isStunned(table)).toBe(false);
    await table.effects("foe")[0].delete();
    expect(table.effects("foe")).toEqual([]);
  });
});
