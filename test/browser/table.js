import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { chromium } from "playwright-core";
import { startServer } from "../practice-table/serve.js";

export const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

function findChromium() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const found = candidates.find((file) => existsSync(file));
  if (!found) throw new Error('The browser tests need "chromium" on PATH.');
  return found;
}

async function findViolations(page) {
  for (const frame of page.frames()) await frame.addScriptTag({ path: AXE });
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.map(({ id, impact, nodes }) => ({
    id,
    impact,
    targets: nodes.map(({ target }) => target.join(" ")),
  }));
}

async function openPage(browser, url, viewport) {
  const page = await browser.newPage({ viewport });
  const failures = [];
  page.on("response", (response) => response.ok() || failures.push(`${response.status()} ${response.url()}`));
  page.setDefaultTimeout(10_000);
  await page.goto(url);
  await page.waitForFunction(() => window.table || !document.querySelector("#fault").hidden);
  if (await page.locator("#fault").isVisible()) throw new Error(await page.locator("#fault").textContent());
  const worldErrors = () =>
    page.evaluate(() => window.table.world.errors.map(({ source, message }) => `${source}: ${message}`));
  return {
    page,
    gm: page.frameLocator("iframe[data-seat=gm]"),
    player: page.frameLocator("iframe[data-seat=player]"),
    settle: () => page.evaluate(() => window.table.world.settle()),
    script: (...args) => page.evaluate((given) => window.table.world.dice.script(...given), args),
    errors: async () => [...(await worldErrors()), ...failures],
    axe: () => findViolations(page),
  };
}

/** Starts the server and Chromium. Each `open(query)` is a new page with a new world. */
export async function launchTable({ moduleDir } = {}) {
  const executablePath = findChromium();
  const server = await startServer({ moduleDir });
  const browser = await chromium
    .launch({ executablePath, args: ["--disable-background-networking"] })
    .catch(async (error) => {
      await server.close();
      throw error;
    });
  return {
    url: server.url,
    open: (query = {}, { viewport = { width: 1440, height: 900 } } = {}) =>
      openPage(browser, `${server.url}?${new URLSearchParams({ seed: 1, ...query })}`, viewport),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
