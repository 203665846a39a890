import { byUuid } from "../../foundry/documents";
import type { Activity, Roll5e } from "../../hosts/dnd5e/types";

/** The parts of Midi-QOL's Workflow that the module touches (tposney/midi-qol, src/module/Workflow.ts). */
export interface Workflow {
  activity: Activity;
  itemCardUuid?: string;
  currentAction: unknown;
  WorkflowState_WaitForDamageRoll: unknown;
  attackRoll?: Roll5e;
  isCritical: boolean;
  isFumble: boolean;
  targets: Set<Token>;
  hitTargets: Set<Token>;
  /** By token uuid. `ac` counts cover and reactions, and total cover makes it infinite. */
  hitDisplayData?: Record<string, { ac?: number }>;
  damageRolls?: Roll5e[];
  bonusDamageRolls?: Roll5e[];
  otherDamageRolls?: Roll5e[];
}

export const cardOf = ({ itemCardUuid }: Workflow): ChatMessage | undefined => byUuid<ChatMessage>(itemCardUuid);
