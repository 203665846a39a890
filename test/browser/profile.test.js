import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { launchTable } from "./table.js";

vi.setConfig({ testTimeout: 120_000 });

let browser;
beforeAll(async () => (browser = await launchTable()));
afterAll(() => browser.close());

it.each(["dark", "light"])("edits an actor's settings by keyboard, in the %s theme", async (theme) => {
  const { page, gm, player, settle, errors, axe } = await browser.open({ seat: "both", theme });
  await page.evaluate(() => window.table.seats.gm.game.settings.set("telling-blow", "ruleSet", "unbound"));
  const stored = () =>
    page.evaluate(() => window.table.seats.gm.game.actors.getName("Brenna").flags["telling-blow"]?.profile);
  async function openWindow(seat) {
    await seat.getByRole("button", { name: "Sheet", exact: true }).click();
    await seat.getByRole("button", { name: "Toggle Controls" }).click();
    await seat.locator(".controls-dropdown").getByRole("button", { name: "Telling Blow" }).click();
  }

  await openWindow(gm);
  await gm.getByLabel("Critical Rating").fill("1000");
  await gm.getByLabel("Tier of effect").selectOption("major");
  await gm.getByLabel("Critical Rating").press("Enter");
  expect(await gm.locator(".blow-profile [role=alert]").innerText()).toContain("from 1 to 20");
  expect(await stored()).toBeUndefined();
  await openWindow(player);
  expect(await player.getByLabel("Critical Rating").isDisabled()).toBe(true);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/profile-${theme}.png` });
  expect(await axe()).toEqual([]);

  await gm.getByLabel("Critical Rating").fill("4");
  await page.keyboard.press("Enter");
  await settle();
  expect(await stored()).toEqual({ rating: 4, tier: "major" });
  expect(await gm.locator(".blow-profile").count()).toBe(0);
  expect(await errors()).toEqual([]);
  await page.close();
});
