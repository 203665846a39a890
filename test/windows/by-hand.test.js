import { describe, expect, it } from "vitest";
import { FOE, HERO, MODULE, PLATFORMS, openTable } from "../support/fixture.js";
import { giveRow, openWindow, select, windowIn } from "./support.js";

const names = (table, creature) => table.effects(creature).map(({ name }) => name);

async function byHand(table, selected, values, dice = {}) {
  select(table, selected);
  const form = await openWindow(table, "byHand");
  table.script(dice);
  await form.submit(values);
  await table.finish();
  return form;
}

describe("a critical by hand", () => {
  const from = (table) => ({ other: table.token("hero").uuid });

  it("rolls Ohr's chart", async () => {
    const table = await openTable();
    await byHand(table, "foe", {}, { d100: [35] });
    expect(table.state("foe")).toMatchObject({ injuries: 1, statuses: expect.arrayContaining(["stunned"]) });
  });

  it("gives Unbound's effect for the weapon's damage type, or for the type picked", async () => {
    const table = await openTable({ ruleSet: "unbound" });
    await byHand(table, "foe", from(table));
    expect(table.text()).toMatch(/Strong Critical.*Bleed/);
    await byHand(table, "hero", { damageType: "fire" });
    expect(names(table, "hero").join()).toContain("Burning");
  });

  it("says how Sanctuary's damage is rolled", async () => {
    const table = await openTable({ ruleSet: "sanctuary" });
    await byHand(table, "foe", from(table));
    expect(table.text()).toMatch(/Confirmed Critical.*by hand.*maximum/);
  });

  it("takes Sundered's spell entry for the type", async () => {
    const table = await openTable({ ruleSet: "sundered" });
    await byHand(table, "foe", { item: "spell", damageType: "cold" }, { d20: [8] });
    const [entry] = table.card.flags[MODULE].card.entries;
    expect(entry.landed.outcome.steps.at(-1)).toMatchObject({ table: "sundered-spell-moderate", row: { id: "cold" } });
  });

  it("asks for Severity's damage, and grades it", async () => {
    const table = await openTable({ ruleSet: "severity" });
    await byHand(table, "foe", {}, { d100: [50] });
    await table.press(table.gm, "number");
    await table.answerDialog(table.gm, { total: 7 });
    await table.finish();
    expect(table.card.flags[MODULE].card.entries[0].landed.outcome.grade).toBe("C");
  });

  it("refuses when nobody is ticked", async () => {
    const table = await openTable();
    const form = await openWindow(table, "byHand");
    await form.submit();
    expect(form.text(".errors")).toContain("at least one creature");
    expect(table.cards()).toEqual([]);
  });

  it("reaches an actor with no token", async () => {
    const table = await openTable();
    const data = { ...table.actor("hero").toObject(), _id: undefined, name: "Absent" };
    const absent = await table.gm.Actor.create(data);
    await (await openWindow(table, "conditions")).submit({ actor: absent.uuid, condition: "poisoned" });
    expect(absent.statuses.has("poisoned")).toBe(true);
  });
});

describe("a fumble by hand", () => {
  it.each(["ohr", "unbound", "sanctuary", "sundered", "severity", "off"])(
    "befalls the ticked creature under %s",
    async (ruleSet) => {
      const table = await openTable({ ruleSet });
      await byHand(table, "hero", { mode: "fumble", fumbles: "sanctuary" }, { d10: [4] });
      expect([table.state("hero").statuses, table.state("foe").statuses]).toEqual([["prone"], []]);
    },
  );

  it.each(PLATFORMS)("starts from a message's attack, and is as private (%o)", async (platform) => {
    const table = await openTable({ ...platform, ruleSet: "sanctuary" });
    const { attack } = await table.swing("foe", "hero", { dice: { d20: [9] } });
    await attack.update({ whisper: [table.gm.game.user.id] });
    const entry = (tab) => tab.messageMenu(attack.id).find(({ label }) => label.startsWith("Give a Critical"));
    await entry(table.gm).run();
    table.script({ d10: [4] });
    await windowIn(table, table.gm, ".blow-by-hand").submit({ mode: "fumble" });
    await table.finish();
    expect(table.state("foe").statuses).toEqual(["prone"]);
    expect(table.text(table.player)).toBe("");
  });
});

describe("a row by hand", () => {
  it("is played by its own rule set, whichever is in force", async () => {
    const table = await openTable({ ruleSet: "unbound" });
    await byHand(table, "foe", { mode: "row", table: "ohr", row: "nauseatingInjury" });
    expect(table.state("foe").injuries).toBe(1);
    await table.set("ruleSet", "ohr");
    await giveRow(table, "sanctuary-weapon", "prone", "hero");
    expect(table.state("hero")).toMatchObject({ injuries: 0, statuses: ["prone"] });
  });
});

describe("a condition by hand", () => {
  it("has a size and a duration, and Undo takes it back", async () => {
    const table = await openTable();
    const { hp } = table.state("foe");
    await byHand(table, "foe", { mode: "condition", condition: "bleed", size: 3, lasts: "rounds", count: 2 });
    expect(names(table, "foe")).toEqual(["Bleed 3"]);
    expect(table.buttons(table.gm, "remedy", table.card)).toHaveLength(1);
    await table.nextTurn(6);
    expect([table.state("foe").hp, names(table, "foe")]).toEqual([hp - 6, []]);
    await table.undo(table.card);
    expect(table.state("foe").hp).toBe(hp);
  });

  it("refuses a size of 0", async () => {
    const table = await openTable();
    const form = await byHand(table, "foe", { mode: "condition", size: 0 });
    expect(form.text(".errors")).toContain("“Size” must be a whole number from 1 to 1000");
    expect(table.cards()).toEqual([]);
  });

  it("lands for every term and condition on the list", async () => {
    const table = await openTable({ creatures: { hero: HERO, foe: { ...FOE, hp: 500 } }, join: [] });
    const ids = [...(await openWindow(table, "conditions")).field("condition").querySelectorAll("option")];
    expect(ids.length).toBe(41 + 15);
    for (const { value } of ids) {
      await byHand(table, "foe", { mode: "condition", condition: value });
      expect(table.card.flags[MODULE].card.entries[0].state, value).toBe("landed");
      await table.card.delete();
    }
  }, 60_000);
});

describe("a drawn result", () => {
  async function draw(table, { copy, options } = {}) {
    const pack = table.gm.game.packs.get(`${MODULE}.ohr`);
    const [own] = await pack.getDocuments();
    const source = copy ? await table.gm.game.tables.importFromCompendium(pack, own.id, { name: "Ouch" }) : own;
    await source.draw({ results: source.getResultsForRoll(35), ...options });
    await table.world.settle();
    return table.gm.game.messages.contents.at(-1);
  }

  it.each([false, true])("is applied once to the selected tokens (a renamed copy: %s)", async (copy) => {
    const table = await openTable({ creatures: { hero: HERO, foe: FOE, other: FOE } });
    const message = await draw(table, { copy });
    expect(table.buttons(table.player, "applyDraw")).toEqual([]);
    await table.press(table.gm, "applyDraw", { message });
    expect(table.gm.notifications.at(-1).message).toContain("Select the tokens");
    select(table, "hero", "foe");
    for (const _press of [1, 2]) await table.press(table.gm, "applyDraw", { message });
    expect(["hero", "foe", "other"].map((name) => table.state(name).injuries)).toEqual([1, 1, 0]);
  });

  it("is as private as the draw", async () => {
    const table = await openTable();
    const message = await draw(table, { options: { messageMode: "gm" } });
    select(table, "foe");
    await table.press(table.gm, "applyDraw", { message });
    expect([table.state("foe").injuries, table.text(table.player), table.player.floatingTexts]).toEqual([1, "", []]);
  });
});
