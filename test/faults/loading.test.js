import { describe, expect, it } from "vitest";
import { FACE, critical, hp, notices, statuses } from "../play/support.js";
import { attackSpell } from "../stand-in/dnd5e/creatures.js";
import { poolOf } from "../support/bought.js";
import { FOE, HERO, MODULE, openTable } from "../support/fixture.js";
import { RULE_SETS } from "../support/table.js";

const PAUSE_MS = 3000;

const scriptsOf = (tab) => tab.fetchedScripts.map(({ name }) => name.replace(/^chunks\/|(-[\w-]{6})?\.js$/g, ""));
const dazzle = (table, name, lasts) =>
  table.gm.game.modules.get(MODULE).api.applyCondition("dazzled", table.token(name), { lasts });

async function reloadWithSlowScripts(table) {
  table.world.network.holdScripts();
  table.tabs.GM = await table.gm.reload();
  return async () => {
    table.world.network.releaseScripts();
    await table.world.settle();
  };
}

describe("opening a world", () => {
  it.each(RULE_SETS)("fetches nothing on demand under %s, until there is a fight", async (ruleSet) => {
    const table = await openTable({ ruleSet, combat: false });
    for (const tab of [table.gm, await table.gm.reload(), table.player]) {
      expect(scriptsOf(tab)).toEqual(["module", "start"]);
    }
  });

  it("gives a player the cards in one script, and nothing of the writer", async () => {
    const table = await openTable();
    await table.attack("hero", "foe", { dice: critical(FACE.fiveAndProne) });
    for (const tab of [table.player, await table.player.reload()]) {
      expect(scriptsOf(tab)).toEqual(["module", "start", "cards", "rolldown-runtime"]);
    }
  });

  it("builds no token's actor that holds nothing of ours", async () => {
    const table = await openTable({ combat: false });
    const tokens = [{ name: "Guard", actorId: table.actor("foe").id, actorLink: false }];
    const { id } = await table.gm.Scene.create({ name: "Castle", tokens });
    await dazzle(table, "foe", { count: 1 });
    table.tabs.GM = await table.gm.reload();
    await table.gm.game.modules.get(MODULE).api.open("tracker");
    expect(table.gm.game.scenes.get(id).tokens.contents[0]._synthetic).toBeUndefined();
    await table.gm.game.time.advance(6);
    await table.world.settle();
    expect(table.effects("foe")).toEqual([]);
  });
});

describe("while the writer's script is on its way", () => {
  it("a critical waits, and then lands", async () => {
    const table = await openTable();
    const arrive = await reloadWithSlowScripts(table);
    const swing = await table.swing("hero", "foe", { dice: critical(FACE.fiveAndProne) });
    await arrive();
    await table.rollAll();
    await table.applyDamage(await table.rollDamage(swing));
    expect([hp(table), statuses(table)]).toEqual([100 - 12 - 5, ["prone"]]);
  });

  it("a turn that begins still refills its creature's pool", async () => {
    const drain = attackSpell("Drain", { damage: [["1d4", "necrotic"]] });
    const table = await openTable({ ruleSet: "sundered", creatures: { foe: { ...FOE, items: [drain] }, hero: HERO } });
    await table.attack("foe", "hero", { item: "Drain", dice: { d20: [20, 1] } });
    const arrive = await reloadWithSlowScripts(table);
    await table.nextTurn();
    expect(poolOf(table, "hero")).toBe(5);
    await arrive();
    expect(poolOf(table, "hero")).toBe(6);
  });
});

it("a critical outlasts a failed fetch of the writer's script", async () => {
  const table = await openTable();
  table.world.network.failScripts = /writer/;
  await table.swing("hero", "foe", { dice: critical(FACE.fiveAndProne) });
  table.world.network.failScripts = undefined;
  await table.world.clock.advance(PAUSE_MS);
  expect([table.cards().length, notices(table.player)]).toEqual([1, ""]);
});

describe.each([
  ["token", (table) => table.gm.canvas.scene.createEmbeddedDocuments("Token", [copyOf(table)]).then(([made]) => made)],
  ["scene", (table) => table.gm.Scene.create({ name: "Copy", tokens: [copyOf(table)] }).then(firstToken)],
])("a copied %s", (_what, copy) => {
  it("brings effects that end on time", async () => {
    const table = await openTable({ combat: false });
    await dazzle(table, "foe", { count: 2 });
    const token = await copy(table);
    await table.world.settle();
    expect(token.actor.effects.size).toBe(1);
    await table.gm.game.time.advance(12);
    await table.world.settle();
    expect(token.actor.effects.size).toBe(0);
  });
});

const copyOf = (table) => ({ ...table.token("foe").toObject(), _id: undefined });
const firstToken = (scene) => scene.tokens.contents[0];

it("with no GM online, a new critical redraws none of those that wait", async () => {
  const table = await openTable();
  await table.leave("GM");
  const strike = async () => {
    await table.swing("hero", "foe", { dice: critical(FACE.fiveAndProne) });
    await table.rollAll();
  };
  await strike();
  const { id } = table.player.game.messages.find(({ flags }) => flags[MODULE]?.placeholder);
  const drawn = table.player.messageElement(id).querySelector(".blow-card");
  await strike();
  expect(drawn.isConnected).toBe(true);
});
