import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { releaseAddresses } from "./addresses";
import { runCommand, typedPath } from "./command";
import { buildModule } from "./module-folder";
import { fromRoot, readVersion } from "./project";

function zipOf(folder: string): Uint8Array {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).toSorted();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  const entries = files.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name))] as const);
  return zipSync(Object.fromEntries(entries), { level: 9 });
}

await runCommand(async () => {
  const release = process.argv[2] ? typedPath(process.argv[2]) : fromRoot("release");
  const addresses = releaseAddresses(process.env, readVersion());
  // A fresh build, because a linked Foundry writes to the packs in dist.
  const folder = mkdtempSync(join(tmpdir(), "telling-blow-release-"));
  try {
    await buildModule(folder, { addresses });
    mkdirSync(release, { recursive: true });
    writeFileSync(join(release, "module.zip"), zipOf(folder));
    copyFileSync(join(folder, "module.json"), join(release, "module.json"));
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(`Wrote module.zip and module.json, version ${readVersion()}, to ${release}`);
});
