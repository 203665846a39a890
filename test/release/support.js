import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromRoot } from "../../tools/project";

export function scratchFolder(onFinished) {
  const folder = mkdtempSync(join(tmpdir(), "telling-blow-test-"));
  onFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll("\\", "/"))
    .toSorted();

/** Runs npm as a user would, free of what vitest and GitHub put in the environment. */
export function npm(args, env = {}) {
  const own = Object.entries(process.env).filter(([name]) => !/^(GITHUB_|VITEST|NODE_ENV$)/.test(name));
  return spawnSync("npm", args, { cwd: fromRoot(""), encoding: "utf8", env: { ...Object.fromEntries(own), ...env } });
}

export const runScript = (name, args = [], env = {}) => npm(["run", "-s", name, "--", ...args], env);
