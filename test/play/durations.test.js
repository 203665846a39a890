import { describe, expect, test } from "vitest";
import { FOE, HERO, PLATFORMS, openTable } from "../support/fixture.js";
import {
  FACE,
  OLDEST_AND_NEWEST,
  ON_PLATFORM,
  critical,
  hp,
  passTime,
  rest,
  rolledCritical,
  statuses,
  strike,
  strikeHero,
  update,
} from "./support.js";

const THREE = { early: FOE, hero: HERO, foe: FOE };
const isStunned = (table, name = "foe") => statuses(table, name).includes("stunned");

async function step(table, method = "nextTurn") {
  await table.combat[method]();
  await table.world.settle();
}

/** The turns, from this one on, in which a creature is stunned. */
async function stunnedTurns(table, name = "foe") {
  const turns = [];
  while (isStunned(table, name) && turns.length < 12) {
    turns.push(`${table.combat.round} ${table.combat.combatant.name}`);
    await step(table);
  }
  return turns;
}

async function atHerosTurn(more) {
  const table = await openTable({ creatures: THREE, ...more });
  await step(table);
  return table;
}

describe.each(PLATFORMS)(`N rounds ${ON_PLATFORM}`, (platform) => {
  test.each([
    ["after the attacker", "hero", "foe", ["1 hero", "1 foe", "2 early"]],
    ["before the attacker", "hero", "early", ["1 hero", "1 foe", "2 early"]],
    ["whose own turn it is", "foe", "hero", ["1 hero", "1 foe", "2 early", "2 hero"]],
  ])("a bearer %s loses exactly one turn", async (_title, attacker, bearer, turns) => {
    const table = await atHerosTurn(platform);
    await table.attack(attacker, bearer, { dice: critical(FACE.stunned) });
    expect(await stunnedTurns(table, bearer)).toEqual(turns);
  });

  test("out of combat they run on world time, 6 seconds a round", async () => {
    const table = await openTable({ ...platform, combat: false });
    await strike(table, FACE.halfTenAndStunned1d4, { d4: [2] });
    await passTime(table, 11);
    expect(isStunned(table)).toBe(true);
    await passTime(table, 1);
    expect(table.effects("foe")).toEqual([]);
  });

  test("and join the next combat with what is left", async () => {
    const table = await openTable({ ...platform, combat: false });
    await strike(table, FACE.halfTenAndStunned1d4, { d4: [3] });
    await passTime(table, 6);
    await table.startCombat();
    expect((await stunnedTurns(table)).filter((turn) => turn.endsWith("foe"))).toEqual(["1 foe", "2 foe"]);
  });
});

describe("N rounds", () => {
  test.each([
    ["before the bearer has finished a turn counts from the attack", 1, ["1 foe", "2 early"]],
    ["after the bearer has finished a turn counts from now", 2, ["2 early", "2 hero", "2 foe"]],
  ])("applied late, %s", async (_title, late, turns) => {
    const table = await atHerosTurn();
    const { damage } = await rolledCritical(table, FACE.stunned);
    for (let turn = 0; turn < late; turn++) await step(table);
    await table.applyDamage(damage);
    expect(await stunnedTurns(table)).toEqual(turns);
  });

  test("applied late to a bearer struck on its own turn, it still loses one turn", async () => {
    const table = await atHerosTurn();
    const { damage } = await rolledCritical(table, FACE.stunned, {}, ["foe", "hero"]);
    await step(table);
    await table.applyDamage(damage);
    expect((await stunnedTurns(table, "hero")).filter((turn) => turn.endsWith("hero"))).toEqual(["2 hero"]);
  });

  test("the place of an anchoring combatant that has left still counts", async () => {
    const table = await atHerosTurn();
    await strike(table, FACE.stunned);
    await step(table);
    await table.combat.combatants.getName("hero").delete();
    await table.world.settle();
    expect(await stunnedTurns(table)).toEqual(["1 foe", "2 early"]);
  });

  test("and so does the place of one that is skipped", async () => {
    const table = await atHerosTurn();
    await strike(table, FACE.stunned);
    await table.nextTurn(2);
    await table.combat.update({ turn: 2 });
    await table.world.settle();
    expect(isStunned(table)).toBe(false);
  });
});

describe.each(OLDEST_AND_NEWEST)(`ongoing damage ${ON_PLATFORM}`, (platform) => {
  test("ticks once a round, also when the GM steps back and forward", async () => {
    const table = await openTable(platform);
    await strike(table, FACE.bleedsDealt);
    const left = [];
    for (const method of ["nextTurn", "previousTurn", "nextTurn", "nextTurn", "previousTurn", "nextTurn", "nextTurn"]) {
      await step(table, method);
      left.push(hp(table));
    }
    expect(left).toEqual([76, 76, 76, 76, 76, 76, 64]);
  });

  test.each([
    ["hit points typed upwards", (table) => update(table, "hero", { "system.attributes.hp.value": 27 }), 0],
    ["a long rest", (table) => rest(table, "hero"), 0],
    ["temporary hit points", (table) => update(table, "hero", { "system.attributes.hp.temp": 5 }), 14 - 5],
    [
      "an Undo",
      async (table) => {
        await strikeHero(table, FACE.exposed - 10);
        await table.undo();
      },
      14,
    ],
  ])("until healed, after %s", async (_title, happen, loss) => {
    const table = await openTable(platform);
    await strikeHero(table, FACE.bleedsDealt);
    await happen(table);
    const before = hp(table, "hero");
    await table.nextTurn(2);
    expect(before - hp(table, "hero")).toBe(loss);
  });

  test("out of combat nothing ticks, until the next combat", async () => {
    const table = await openTable({ ...platform, combat: false });
    await strike(table, FACE.bleedsDealt);
    await passTime(table, 3600);
    await table.startCombat();
    expect(hp(table)).toBe(88);
    await table.nextTurn();
    expect(hp(table)).toBe(76);
  });

  test("a combat's end stops what is short or for the encounter, and hands the GM what still bleeds", async () => {
    const table = await openTable(platform);
    await strike(table, [100, FACE.stunned, FACE.frightened - 10, FACE.bleedsDealt - 20]);
    await table.endCombat();
    expect(table.state("foe")).toMatchObject({ hp: 88, statuses: [] });
    expect([table.gm, table.player].map((tab) => table.buttons(tab, "tick").length)).toEqual([1, 0]);
    await table.press(table.gm, "tick");
    expect(hp(table)).toBe(76);
    await table.press(table.gm, "treat");
    expect([table.effects("foe"), table.buttons(table.gm, "tick")]).toEqual([[], []]);
  });
});

test("a combat that leaves nothing bleeding posts no card", async () => {
  const table = await openTable();
  await strike(table, FACE.bleeds1d4ForEncounter);
  const messages = table.gm.game.messages.size;
  await table.endCombat();
  expect([table.gm.game.messages.size, table.effects("foe")]).toEqual([messages, []]);
});

test("an effect for the encounter that lands before initiative lasts through the combat that follows", async () => {
  const table = await openTable({ combat: false });
  await strike(table, FACE.frightened);
  await table.startCombat();
  await passTime(table, 3600);
  expect(statuses(table)).toEqual(["frightened"]);
  await table.endCombat();
  expect(statuses(table)).toEqual([]);
});

test("a result applied after its combat has ended does not stay for ever", async () => {
  const table = await openTable();
  const { damage } = await rolledCritical(table, FACE.frightened);
  await table.endCombat();
  await table.applyDamage(damage);
  await passTime(table, 600);
  expect(table.state("foe")).toMatchObject({ hp: 88, statuses: [], injuries: 1 });
});
