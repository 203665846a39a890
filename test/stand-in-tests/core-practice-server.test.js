import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { get } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startServer } from "../practice-table/serve.js";

it("serves the page and the module, and nothing beside them", async () => {
  const folder = await mkdtemp(path.join(tmpdir(), "practice-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const moduleDir = path.join(folder, "demo");
  await mkdir(moduleDir);
  await expect(startServer({ moduleDir })).rejects.toThrow("npm run build");
  await writeFile(path.join(moduleDir, "module.json"), '{"id": "demo"}');
  await writeFile(path.join(folder, "private.txt"), "private");
  await symlink(path.join(folder, "private.txt"), path.join(moduleDir, "link.txt"));
  const { url, close } = await startServer({ moduleDir });
  onTestFinished(close);
  const status = (address, headers) =>
    new Promise((resolve) => get(url, { path: address, headers }, (response) => resolve(response.resume().statusCode)));

  const expected = {
    "/": 200,
    "/modules/demo/module.json": 200,
    "/icons/svg/skull.svg": 200,
    "/modules/demo/../private.txt": 404,
    "/modules/demo/..%2fprivate.txt": 404,
    "/modules/demo/link.txt": 404,
    "/..%2f..%2fpackage.json": 404,
    "/%": 400,
  };
  for (const [address, code] of Object.entries(expected)) {
    expect([address, await status(address)]).toEqual([address, code]);
  }
  expect(await status("/", { host: "elsewhere.test" })).toBe(403);
  expect(new URL(url).hostname).toBe("127.0.0.1");
});
