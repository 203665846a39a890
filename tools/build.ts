import { parseArgs } from "node:util";
import { runCommand } from "./command";
import { buildModule } from "./module-folder";
import { MODULE_DIR } from "./project";

const keepPacks = parseArgs({ options: { "keep-packs": { type: "boolean" } } }).values["keep-packs"];

await runCommand(async () => {
  await buildModule(MODULE_DIR, { keepPacks });
  if (keepPacks) console.log('Built: reload Foundry. For new packs, close the world and run "npm run build".');
});
