import { readFileSync } from "node:fs";
import { LANGUAGE_PREFIX } from "../src/rules/fields";
import type { Translate } from "../src/rules/wording";

export interface Strings {
  [key: string]: string | Strings;
}

export const readLanguage = (): Strings =>
  JSON.parse(readFileSync(new URL("../lang/en.json", import.meta.url), "utf8")) as Strings;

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
