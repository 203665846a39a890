// Runs before anything is installed, so it is plain JavaScript with no dependency.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const root = new URL("..", import.meta.url);

// npm writes this file last, so an interrupted install is begun again.
if (!existsSync(new URL("node_modules/.package-lock.json", root))) {
  console.error("Installing dependencies with npm ci…");
  // With scripts, `prepare` would come back here. Stdout is left to the command that follows, which may print JSON.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-dry-run --loglevel=error", {
    cwd: root,
    shell: true,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  process.exitCode = status ?? 1;
}
