import { describe, expect, it } from "vitest";
import { diceSoNice } from "../stand-in/modules/dice-so-nice.js";
import { openTable } from "../support/fixture.js";

const THROW = 2000;
const PATIENCE = 8000;

async function pass(table, ms) {
  await table.world.clock.advance(ms);
  await table.world.settle();
}

describe.each([false, true])("Dice So Nice (checks the message: %s)", (checksMessage) => {
  const open = (options) =>
    openTable({ modules: [diceSoNice({ ms: THROW, checksMessage })], join: ["Ann", "Bob"], ...options });

  it("has each card wait for its own dice", async () => {
    const table = await open();
    await table.swing("hero", "foe", { dice: { d20: [20] } });
    await pass(table, THROW / 2);
    await table.swing("hero", "foe", { dice: { d20: [20] } });
    const counts = [table.cards().length];
    for (const _half of [1, 2]) {
      await pass(table, THROW / 2);
      counts.push(table.cards().length);
    }
    expect(counts).toEqual([0, 1, 2]);
  });

  it("gives up on dice that never come to rest", async () => {
    const table = await open();
    table.player.game.dice3d.loses = true;
    await table.swing("hero", "foe", { dice: { d20: [20] } });
    await pass(table, PATIENCE);
    expect(table.cards()).toHaveLength(1);
    await table.press(table.player, "roll");
    await pass(table, PATIENCE);
    expect(table.buttons(table.player, "roll")).toEqual([]);
  });

  it("does not wait for a user who has turned the dice off", async () => {
    const table = await open();
    table.player.game.dice3d.enabled = false;
    await table.swing("hero", "foe", { dice: { d20: [20] } });
    expect(table.cards()).toHaveLength(1);
  });

  it("does not wait for damage that has no dice to show", async () => {
    const table = await open({
      creatures: { hero: { player: true, attack: { damage: [["4", "slashing"]] } }, foe: {} },
    });
    const swing = await table.swing("hero", "foe", { dice: { d20: [20], d100: [67] } });
    await pass(table, THROW);
    await table.press(table.player, "roll");
    await pass(table, THROW);
    await table.rollDamage(swing);
    expect(table.player.game.dice3d.shown.at(-1)).toBe("2d12");
  });

  it.each([
    ["public", ["GM", "Ann", "Bob"]],
    ["gm", ["GM", "Ann"]],
    ["blind", ["GM"]],
    ["self", ["Ann"]],
  ])("shows our dice after a %s attack to those who saw it", async (mode, viewers) => {
    const table = await open({ ruleSet: "sanctuary" });
    await table.player.game.settings.set("core", "messageMode", mode);
    await table.swing("hero", "foe", { dice: { d20: [20, 10] } });
    await pass(table, THROW);
    if (table.buttons(table.player, "roll").length) await table.press(table.player, "roll");
    await pass(table, THROW);
    const throws = Object.entries(table.tabs).map(([name, tab]) => [name, tab.game.dice3d.shown.length]);
    expect(throws).toEqual(["GM", "Ann", "Bob"].map((name) => [name, viewers.includes(name) ? 2 : 0]));
  });
});
