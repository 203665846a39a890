import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { expect, it, onTestFinished } from "vitest";
import { createWorld } from "../stand-in/world.js";
import { USERS, listen, openTable } from "./core-table.js";

it("throws on anything unknown", async () => {
  const { gm, hero } = await openTable(14);
  expect(() => gm.game.actor).toThrow("game.actor is not an API");
  expect(() => gm.foundry.utils.merge).toThrow("foundry.utils.merge");
  expect(() => gm.CONFIG.Dice.rollModes).toThrow("rollModes");
  expect(() => gm.game.settings.get("game", "speed")).toThrow("not a registered");
  expect(() => gm.game.i18n.localize("GAME.Missing")).toThrow("Unknown language key");
  expect(() => hero.getFlag("absent", "key")).toThrow("Flag scope");
  expect(() => gm.Handlebars.compile("{{shout name}}")({})).toThrow("Missing helper");
  await expect(gm.foundry.applications.handlebars.renderTemplate("none.hbs")).rejects.toThrow("Unknown template");
  await expect(hero.update({ "flags.-=world": null })).rejects.toThrow("_del");
});

it("relays a socket message to every other tab, with the sender's id", async () => {
  const { world, gm, ann } = await openTable(13);
  const heard = [];
  for (const [index, tab] of [gm, ann, await world.join("Ann")].entries()) {
    tab.game.socket.on("system.game", (data, sender) => heard.push([index, data, sender]));
  }
  ann.game.socket.emit("system.game", { set: new Set([1]) });
  await world.settle();
  expect(heard).toEqual([0, 2].map((index) => [index, { set: {} }, ann.game.user.id]));
});

it("keeps a user active until their last tab goes, and fires pagehide unless it crashed", async () => {
  const { world, gm, ann } = await openTable(13);
  const [second, presence, hidden] = [await world.join("GM"), listen(ann, "userConnected"), []];
  for (const tab of [gm, second]) tab.window.addEventListener("pagehide", () => hidden.push(tab === gm));
  gm.leave();
  await world.settle();
  expect(ann.game.users.activeGM.name).toBe("GM");
  second.leave({ crash: true });
  await world.settle();
  expect([ann.game.users.activeGM, presence.length, hidden]).toEqual([null, 1, [true]]);
});

it("holds, delays and fails writes, keeping each connection's order", async () => {
  const { world, gm, ann, hero } = await openTable(13);
  const seen = listen(ann, "createChatMessage");
  world.network.delay = 20;
  world.network.hold();
  for (const count of [1, 2, 3, 4, 5]) {
    for (const tab of [gm, ann]) void tab.ChatMessage.create({ content: `${count}` });
  }
  await world.settle();
  expect(seen).toEqual([]);
  world.network.release();
  await world.settle();
  expect(
    seen
      .filter(([message]) => message.isAuthor)
      .map(([message]) => message.content)
      .join(""),
  ).toBe("12345");
  world.network.failNext(({ documentName }) => documentName === "Actor");
  await expect(hero.update({ name: "Zero" })).rejects.toThrow("failed");
  expect(hero.name).toBe("Hero");
});

it("runs timers on a virtual clock, and records every kind of error", async () => {
  const { world, gm } = await openTable(13);
  const [start, times] = [gm.Date.now(), []];
  gm.setTimeout(() => gm.setTimeout(() => times.push(new gm.Date() - start), 100), 100);
  await world.clock.advance(1000);
  expect([times, gm.Date.now() - start]).toEqual([[200], 1000]);
  gm.Hooks.on("test", () => Promise.reject(new Error("in a hook")));
  gm.Hooks.on("test", () => void Promise.reject(new Error("unhandled")));
  gm.console.error("logged");
  gm.Hooks.callAll("test");
  await world.settle();
  expect(world.errors.map(({ message }) => message)).toEqual(["logged", "in a hook", "unhandled"]);
});

it.each([
  ["2d20kh + @bonus", { d20: [4, 17] }, 20],
  ["4d6dl", { d6: [1, 3, 4, 6] }, 13],
  ["2d6r<=2[fire] * 2 - 1", { d6: [1, 5, 2] }, 13],
  ["1d6rr1", { d6: [1, 1, 3] }, 3],
  ["2d20r1=1", { d20: [1, 1, 9] }, 10],
  ["1d6x + 1d8min3", { d6: [6, 6, 2], d8: [1] }, 17],
  ["floor((1d8 + 2) / 2) + {1d4, 1d6}kh", { d8: [5], d4: [4], d6: [2] }, 7],
  ["(1 + 1)d4 + -2", { d4: [2, 3] }, 3],
  ["-1d4", { d4: [2] }, -2],
])("rolls %s, and revives it from JSON", async (formula, faces, total) => {
  const world = await createWorld();
  const { Roll } = await world.join("GM");
  world.dice.script(faces);
  const roll = await new Roll(formula, { bonus: 3 }).evaluate();
  const revived = Roll.fromData(roll.toJSON());
  expect([roll.total, revived._evaluateTotal(), revived.formula, world.dice.remaining]).toEqual([
    total,
    total,
    roll.formula,
    {},
  ]);
  await expect(roll.evaluate()).rejects.toThrow("already been evaluated");
  expect([formula, "1d6 +", "(1d6", "fire"].map((text) => Roll.validate(text))).toEqual([true, false, false, false]);
});

it("loads a built folder afresh for each client, with its chunks, language and packs", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "stand-in-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [table, row] = ["table00000000000", "row0000000000000"];
  const results = [{ _id: row, _key: `!tables.results!${table}.${row}`, name: "Ouch", range: [1, 6] }];
  const files = {
    "module.json": {
      id: "demo",
      esmodules: ["main.js"],
      languages: [{ lang: "en", path: "en.json" }],
      packs: [{ name: "tables", path: "tables", type: "RollTable" }],
    },
    "en.json": { DEMO: { Hello: "Hello {name}" } },
    "source/table.json": { _id: table, _key: `!tables!${table}`, name: "Pain", formula: "1d6", results },
    "count.js": "let count = 0; export const next = () => ++count;",
    "late.js": 'export const greet = () => game.i18n.format("DEMO.Hello", { name: globalThis.game.user.name });',
    "main.js": `import { next } from "./count.js"; export const unused = 1;
      Hooks.once("ready", async () => ui.notifications.info((await import("./late.js")).greet() + next()));`,
  };
  await mkdir(path.join(folder, "source"));
  for (const [name, content] of Object.entries(files)) {
    await writeFile(path.join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  await compilePack(path.join(folder, "source"), path.join(folder, "tables"));

  const world = await createWorld({ modules: [folder], users: USERS, pseudoLanguage: true });
  const [gm, ann] = [await world.join("GM"), await world.join("Ann")];
  expect([gm, ann].map((tab) => tab.notifications[0].message)).toEqual(["⟦Hello GM⟧1", "⟦Hello Ann⟧1"]);
  const copy = await gm.game.tables.importFromCompendium(gm.game.packs.get("demo.tables"), table);
  await copy.draw();
  await world.settle();
  const [message] = ann.game.messages;
  expect(copy._stats.compendiumSource).toBe(`Compendium.demo.tables.RollTable.${table}`);
  expect(message.flags.core.RollTable).toBe(copy.id);
  expect(ann.messageElement(message.id).querySelector("[data-result-id]").dataset.resultId).toBe(row);
  expect(world.errors).toEqual([]);
});
