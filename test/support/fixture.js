import { expect, onTestFinished } from "vitest";
import { Table } from "./table.js";

export { FOE, HERO, MODULE, PLATFORMS } from "./table.js";

/** A table for one test. Any error in its world fails that test, unless the test takes it from `world.errors`. */
export async function openTable(options) {
  const table = await Table.open(options);
  onTestFinished(async () => {
    await table.world.close();
    expect(table.errors).toEqual([]);
  });
  return table;
}
