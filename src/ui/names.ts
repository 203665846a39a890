import { t } from "../foundry/language";
import { tokenOf } from "../play/creatures";
import type { Party } from "../rules/facts";

/** A creature's name as this user may know it. */
export function nameFor(party: Party | undefined): string {
  if (!party) return t("card.nobody");
  const hidden = tokenOf(party)?.hidden ?? party.hidden;
  return hidden && !game.user.isGM && !party.player ? t("card.someone") : party.name;
}
