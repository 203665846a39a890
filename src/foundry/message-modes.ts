import { type Audience, canSee, gmsOnly } from "./audience";
import type { Data } from "./documents";
import { isModern } from "./versions";

/** The name of a message mode, for a game system's `rollMode` option. */
function messageMode(mode: "public" | "gm" | "blind" | "self"): string {
  return isModern() ? mode : `${mode}roll`;
}

/** The option that gives core a message mode. */
export const modeOption = (mode: string): Data => ({ [isModern() ? "messageMode" : "rollMode"]: mode });

/** The mode in which this user's roll reaches no further than an audience. */
export function modeFor(audience: Audience): string {
  if (!audience.length) return messageMode("public");
  if (!canSee(audience)) return messageMode("blind");
  return messageMode(gmsOnly().some((id) => audience.includes(id)) ? "gm" : "self");
}
