import { existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { UsageError, runCommand, typedPath } from "./command";
import { MODULE_DIR, MODULE_ID } from "./project";

const USAGE = "usage: npm run link -- <Foundry data folder>, the one that holds Config, Data and Logs";

/** Takes Foundry's user data folder, or the Data folder inside it. */
function modulesFolderIn(folder: string): string {
  if (!existsSync(folder)) throw new UsageError(`${folder} does not exist.\n${USAGE}`);
  const isData = (path: string): boolean =>
    ["modules", "systems", "worlds"].some((name) => existsSync(join(path, name)));
  const data = [join(folder, "Data"), folder].find(isData);
  if (!data) throw new UsageError(`${folder} is not a Foundry data folder: it has no Data/modules.\n${USAGE}`);
  return join(data, "modules");
}

function link(modules: string): string {
  const place = join(modules, MODULE_ID);
  const found = lstatSync(place, { throwIfNoEntry: false });
  if (found) {
    if (existsSync(place) && realpathSync(place) === realpathSync(MODULE_DIR)) return `${place} is already linked.`;
    const what = found.isSymbolicLink() ? `is a link to ${readlinkSync(place)}` : "already exists and is not a link";
    throw new UsageError(`${place} ${what}. Nothing was changed; move it away first.`);
  }
  try {
    mkdirSync(modules, { recursive: true });
    // On Windows a junction needs no administrator. Elsewhere the type is ignored.
    symlinkSync(MODULE_DIR, place, "junction");
  } catch (error) {
    throw new UsageError(`Cannot create ${place}: ${(error as Error).message}`);
  }
  return `Linked ${place} to ${MODULE_DIR}.\nRestart Foundry, then enable Telling Blow in Manage Modules.`;
}

await runCommand(async () => {
  const [folder, ...more] = process.argv.slice(2);
  if (!folder || more.length) throw new UsageError(USAGE);
  const modules = modulesFolderIn(typedPath(folder));
  if (!existsSync(join(MODULE_DIR, "module.json"))) await (await import("./module-folder")).buildModule(MODULE_DIR);
  console.log(link(modules));
});
