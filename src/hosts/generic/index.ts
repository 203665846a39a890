import { unawaited } from "../../foundry/language";
import { registerSetting } from "../../foundry/settings";
import type { Host } from "../host";

export function loadGenericHost(play: (host: Host) => void): void {
  registerSetting("system", {});
  unawaited(import("./host").then(({ genericHost }) => play(genericHost)));
}
