import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromRoot } from "../project";

const MANUAL = ["README.md", "CHANGELOG.md", "NOTICE.md", "LICENSE", "docs"];
const RELATIVE_LINK = /\[([^[\]]*)\]\((?!https?:)([^)#]+)[^)]*\)/g;

/** Copies the manual into a module's folder. A link to what only a checkout has becomes plain text. */
export function writeManual(folder: string): void {
  for (const name of MANUAL) cpSync(fromRoot(name), join(folder, name), { recursive: true });
  const pages = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".md"));
  for (const page of pages.map((name) => join(folder, name))) {
    const linkIfShipped = (link: string, label: string, path: string): string =>
      existsSync(join(dirname(page), path)) ? link : label;
    writeFileSync(page, readFileSync(page, "utf8").replace(RELATIVE_LINK, linkIfShipped));
  }
}
