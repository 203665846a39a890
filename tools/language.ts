import { readFileSync, readdirSync } from "node:fs";
import { LANGUAGE_PREFIX } from "../src/rules/fields";
import type { Translate } from "../src/rules/wording";

export interface Strings {
  [key: string]: string | Strings;
}

function merge(into: Strings, from: Strings): Strings {
  for (const [key, value] of Object.entries(from)) {
    into[key] = typeof value === "string" ? value : merge((into[key] ?? {}) as Strings, value);
  }
  return into;
}

export function readLanguage(): Strings {
  const folder = new URL("../lang/", import.meta.url);
  return readdirSync(folder)
    .map((file) => JSON.parse(readFileSync(new URL(file, folder), "utf8")) as Strings)
    .reduce(merge, {});
}

/** English outside Foundry, for the packs and the manual. A missing key or filling is an error. */
export function english(): Translate {
  const strings = readLanguage();
  return (key, data = {}) => {
    const path = (LANGUAGE_PREFIX + key).split(".");
    const text = path.reduce<string | Strings | undefined>(
      (node, name) => (node as Strings | undefined)?.[name],
      strings,
    );
    if (typeof text !== "string") throw new Error(`lang/en.json has no string ${key}`);
    return text.replace(/{(\w+)}/g, (_whole, name: string) => {
      if (data[name] === undefined) throw new Error(`Nothing fills {${name}} in ${key}`);
      return String(data[name]);
    });
  };
}
