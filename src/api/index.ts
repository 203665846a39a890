import { MODULE_ID } from "../foundry/documents";
import { host } from "../hosts/host";
import type * as methods from "./methods";

export type Api = typeof methods;

const NAMES: (keyof Api)[] = ["trigger", "applyCondition", "injuries", "heal", "registerRuleSet", "open"];

/** Every method is asynchronous, so its code is fetched on the first call. */
export function setUpApi(): void {
  const lazy =
    (name: keyof Api) =>
    async (...args: never[]): Promise<unknown> => {
      // On a system other than dnd5e, the host may still be on its way when the world is ready.
      if (!host()) await import("../hosts/generic/host");
      return ((await import("./methods"))[name] as (...given: never[]) => unknown)(...args);
    };
  Object.assign(game.modules.get(MODULE_ID)!, { api: Object.fromEntries(NAMES.map((name) => [name, lazy(name)])) });
}
