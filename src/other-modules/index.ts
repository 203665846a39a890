import { unawaited } from "../foundry/language";

const isActive = (id: string): boolean | undefined => game.modules.get(id)?.active;

export function setUpOtherModules(): void {
  if (isActive("midi-qol")) unawaited(import("./midi").then((part) => part.joinMidi()));
  if (isActive("dae") || isActive("times-up")) unawaited(import("./durations").then((part) => part.guardDurations()));
}
