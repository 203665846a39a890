import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { Episode } from "./episode.js";

const EPISODE_LENGTH = 100;

const { values } = parseArgs({
  options: { actions: { type: "string", default: "10000" }, seed: { type: "string" }, episode: { type: "string" } },
});
const seed = values.seed ?? String(randomInt(1e9));
const actions = Number(values.actions);
if (!Number.isInteger(actions) || actions < 1) {
  console.error("usage: npm run soak -- [--actions N] [--seed TEXT] [--episode N]");
  process.exit(2);
}

const tally = { actions: 0, cards: 0, landed: 0, ticks: 0, failedWrites: 0 };
for (let number = 0; number * EPISODE_LENGTH < actions; number++) {
  if (values.episode !== undefined && Number(values.episode) !== number) continue;
  const episode = new Episode(seed, number, tally);
  try {
    await episode.play(Math.min(EPISODE_LENGTH, actions - number * EPISODE_LENGTH));
  } catch (error) {
    console.error(`${episode.log.slice(-12).join("\n")}\n\n${error.stack}`);
    console.error(`\nThe soak failed. To repeat it: npm run soak -- --seed ${seed} --episode ${number}`);
    process.exit(1);
  }
}
console.log(
  `Soak passed with seed ${seed}: ${Object.entries(tally)
    .map(([name, count]) => `${count} ${name}`)
    .join(", ")}.`,
);
