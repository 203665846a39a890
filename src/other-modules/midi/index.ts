import { is5e } from "../../hosts/host";
import { watchApplication } from "./application";
import { watchAttacks } from "./attacks";
import { watchDamage } from "./damage";
import { watchStamps } from "./stamps";

/** Midi-QOL posts no attack or damage message. Its workflow's hooks and its one card take their place. */
export function joinMidi(): void {
  if (!is5e()) return;
  watchStamps();
  watchAttacks();
  watchDamage();
  watchApplication();
}
