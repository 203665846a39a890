import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const [file] = process.argv.slice(2);
let scenarios;
try {
  scenarios = JSON.parse(readFileSync(resolve(process.env.INIT_CWD ?? ".", file), "utf8"));
  if (!Array.isArray(scenarios)) throw new Error("The file does not hold a list.");
} catch (error) {
  console.error(`usage: npm run -s scenario -- FILE, a JSON array of scenarios\n${file ? error.message : ""}`);
  process.exit(2);
}
if (!process.env.MODULE_DIR && !existsSync("dist/module.json")) {
  execFileSync("npm", ["run", "-s", "build"], { stdio: ["ignore", 2, 2] });
}

const { play } = await import("./play.js");
const answers = [];
for (const scenario of scenarios) answers.push(await play(scenario).catch((error) => ({ error: error.message })));
console.log(JSON.stringify(answers));
