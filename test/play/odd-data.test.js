import { expect, test } from "vitest";
import { weapon } from "../stand-in/dnd5e/creatures.js";
import { FOE, PLATFORMS, openTable } from "../support/fixture.js";
import { send } from "./support.js";

test.each(PLATFORMS)(
  "a weapon whose range has no unit, as some monsters' do, is played (dnd5e $dnd5e)",
  async (platform) => {
    const tail = weapon("Tail", { bonus: 5, damage: [["1d8", "bludgeoning"]] });
    tail.system.range = { value: null, long: null, units: "", reach: null };
    const table = await openTable({ ...platform, creatures: { dragon: { items: [tail] }, foe: FOE } });
    await table.attack("dragon", "foe", { dice: { d20: [20], d8: [4, 5], d100: [18] } });
    expect(table.state("foe")).toMatchObject({ hp: 100 - 9 - 5, statuses: ["prone"] });
  },
);

test.each([[null], ["notice"], [7], [{ type: "notice" }]])("a request of %j is refused", async (request) => {
  const table = await openTable();
  expect(await send(table, table.player, request)).toContain("a value it cannot take");
});
