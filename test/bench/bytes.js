import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { MODULE_DIR } from "../support/table.js";

/** The files that a browser fetches before it can run these: they and all that they import statically. */
function withImports(files, found = new Set()) {
  for (const file of files.filter((each) => !found.has(each))) {
    found.add(file);
    const imports = [...readFileSync(file, "utf8").matchAll(/\b(?:from|import)\s*["'`](\.[^"'`]+)["'`]/g)];
    withImports(
      imports.map(([, path]) => join(dirname(file), path)),
      found,
    );
  }
  return [...found];
}

const sizeOf = (files) => files.reduce((sum, file) => sum + statSync(file).size, 0);

export function startupBytes() {
  const { esmodules } = JSON.parse(readFileSync(join(MODULE_DIR, "module.json"), "utf8"));
  return sizeOf(withImports(esmodules.map((file) => join(MODULE_DIR, file))));
}

/** Start-up, and what a GM fetches to draw, roll and land a first critical. */
export function playBytes() {
  const chunks = readdirSync(join(MODULE_DIR, "chunks")).filter((file) =>
    /^(writer|in-chat|rolling-on|shaped-rolls|feel)-.*\.js$/.test(file),
  );
  return sizeOf(
    withImports([join(MODULE_DIR, "module.js"), ...chunks.map((file) => join(MODULE_DIR, "chunks", file))]),
  );
}
