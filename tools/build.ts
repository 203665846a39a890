import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { writeIcons } from "./icons";
import { readLanguage } from "./language";
import { writePacks } from "./packs";

const readJson = (path: string): Record<string, unknown> =>
  JSON.parse(readFileSync(path, "utf8")) as Record<string, unknown>;

const out = process.env.MODULE_DIR ?? "dist";
rmSync(out, { recursive: true, force: true });
await build({ build: { outDir: out } });
for (const path of ["templates", "LICENSE", "NOTICE.md", "README.md", "CHANGELOG.md"]) {
  if (existsSync(path)) cpSync(path, join(out, path), { recursive: true });
}
mkdirSync(join(out, "lang"));
writeFileSync(join(out, "lang/en.json"), JSON.stringify(readLanguage()));
writeIcons("icons", join(out, "icons"));
await writePacks(out);
const manifest = { ...readJson("module.json"), version: readJson("package.json").version };
writeFileSync(join(out, "module.json"), `${JSON.stringify(manifest, null, 2)}\n`);
