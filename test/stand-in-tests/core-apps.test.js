import { expect, it } from "vitest";
import { listen, openTable } from "./core-table.js";

const demo = {
  manifest: { id: "demo", title: "Demo" },
  lang: { DEMO: { Title: "Editor", Speed: "Speed" } },
  templates: {
    "form.hbs": `<div><input name="row.name" value="{{name}}"><input type="number" name="row.size" value="3">
      <input type="checkbox" name="on" checked><select name="kind">{{selectOptions kinds selected="b"}}</select>
      <file-picker name="sound" value="a.ogg"></file-picker>
      <button type="button" data-action="count">+</button><button type="submit">Save</button></div>`,
    "two-roots.hbs": "<p></p><p></p>",
  },
};

it("renders parts, runs actions and submits typed form data", async () => {
  const { world, gm } = await openTable(13, { modules: [demo] });
  const { ApplicationV2, HandlebarsApplicationMixin } = gm.foundry.applications.api;
  const log = [];
  class Editor extends HandlebarsApplicationMixin(ApplicationV2) {
    static DEFAULT_OPTIONS = {
      id: "editor",
      tag: "form",
      window: { title: "DEMO.Title" },
      actions: { count: () => log.push("count") },
      form: { closeOnSubmit: true, handler: (_event, _form, data) => log.push(data.object) },
    };
    static PARTS = { body: { template: "form.hbs" } };
    async _prepareContext() {
      return { name: "<b>", kinds: { a: "A", b: "B" } };
    }
  }
  const renders = listen(gm, "renderEditor");
  expect((await new Editor().render()).rendered).toBe(false);
  const { element } = await new Editor().render({ force: true });
  expect([element.querySelector(".window-title").textContent, renders.length]).toEqual(["Editor", 1]);
  await gm.click(element.querySelector("[data-action=count]"));
  await gm.click(element.querySelector("[type=submit]"));
  expect(log).toEqual(["count", { "row.name": "<b>", "row.size": 3, on: true, kind: "b", sound: "a.ogg" }]);
  expect([gm.foundry.applications.instances.size, world.errors]).toEqual([0, []]);
  Editor.PARTS = { body: { template: "two-roots.hbs" } };
  await expect(new Editor().render({ force: true })).rejects.toThrow("single HTML element");
});

it("answers a dialog with its button's result, or null when it is closed", async () => {
  const { world, gm } = await openTable(14);
  const answers = [];
  for (const [kind, action] of [
    ["confirm", "yes"],
    ["confirm", "close"],
    ["prompt", "ok"],
    ["input", "ok"],
  ]) {
    const answer = gm.foundry.applications.api.DialogV2[kind]({
      content: '<input name="size" type="number" value="2">',
    });
    await world.settle();
    await gm.click(gm.document.querySelector(`dialog [data-action=${action}]`));
    answers.push(await answer);
  }
  expect(answers).toEqual([true, null, "ok", { size: 2 }]);
});

it("lets a package add to a sheet's header and to the token HUD", async () => {
  const { gm, hero, tokens } = await openTable(13);
  const pressed = [];
  gm.Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
    controls.push({ label: "Injuries", action: "injuries", onClick: () => pressed.push(sheet.actor) });
  });
  gm.Hooks.on("renderTokenHUD", (hud, html) => pressed.push(hud.document, html.querySelectorAll(".col.right").length));
  const sheet = await hero.sheet.render({ force: true });
  await gm.click(sheet.element.querySelector("[data-action=injuries] button"));
  await gm.canvas.tokens.hud.bind(tokens[1].object);
  expect(pressed).toEqual([hero, tokens[1], 1]);
});

it("shows world settings to a GM only, and runs onChange everywhere", async () => {
  const { gm, ann } = await openTable(13, { modules: [demo] });
  const changes = [];
  const fields = [];
  for (const { game } of [gm, ann]) {
    const onChange = (value) => changes.push([game.user.name, value]);
    game.settings.register("demo", "speed", {
      name: "DEMO.Speed",
      scope: "world",
      config: true,
      type: Number,
      default: 1,
      onChange,
    });
    fields.push((await game.settings.sheet.render({ force: true })).element.querySelector('[name="demo.speed"]'));
  }
  expect(fields[1]).toBeNull();
  fields[0].value = "4";
  await gm.click(gm.document.querySelector("#settings-config [type=submit]"));
  expect(changes).toEqual([
    ["GM", 4],
    ["Ann", 4],
  ]);
});

it("selects the option that the markup marks, as a browser does", async () => {
  const { gm } = await openTable(14);
  const form = gm.document.createElement("form");
  form.innerHTML = "<select><option>a</option><option>b</option><option selected>c</option></select>";
  expect(form.querySelector("select").value).toBe("c");
});
