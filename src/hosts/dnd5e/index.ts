import { on } from "../../foundry/documents";
import { statusEffect } from "../../foundry/versions";
import type { Host } from "../host";
import { costOf, cureOf, effectsFrom, markRefunded, watchActivities } from "./activities";
import { PATHS, canHeal, isConcentrating, isImmune, items, limit, reach, slots, vitals } from "./actors";
import { watchAttacks } from "./attacks";
import { changesFor } from "./changes";
import { readChatLog, watchChatLog } from "./chat-log";
import { watchChecksAndRests } from "./checks-and-rests";
import { rollDamage, watchDamageRolls } from "./damage-rolls";
import { currentForm, formOf, successorOf, trueForm, watchForms } from "./forms";
import { dealt, watchDamage } from "./hit-points";
import { attack, repeatCheck, rollFirstAid, rollSave, rollStrike } from "./rolling";
import { arms, saveOf, swingOf } from "./swings";
import { decorateSystemCards } from "./system-cards";
import { as5e } from "./types";

export const dnd5eHost: Host = {
  listen() {
    watchChatLog();
    watchAttacks();
    watchDamageRolls();
    watchDamage();
    watchActivities();
    watchChecksAndRests();
    watchForms();
    decorateSystemCards();
    on("setup", readChatLog);
  },
  paths: () => PATHS,
  limit,
  vitals,
  reach,
  isImmune,
  items,
  arms,
  slots,
  canHeal,
  isConcentrating,
  trueForm,
  currentForm,
  formOf,
  successorOf,
  swingOf,
  saveOf,
  cureOf,
  effectsFrom,
  costOf,
  markRefunded,
  dealt,
  changesFor,
  repeatCheck,
  rollSave,
  rollStrike,
  rollDamage,
  attack,
  rollFirstAid,
  statusId: (status) => statusEffect(status)?.id,
  quietUpdate: () => ({ dnd5e: { concentrationCheck: false } }),
  async challengeConcentration(actor, damage) {
    if (game.settings.get("dnd5e" as never, "disableConcentration" as never)) return;
    await as5e(actor).challengeConcentration({ dc: as5e(actor).getConcentrationDC(damage) });
  },
  async endConcentration(actor) {
    await as5e(actor).endConcentration();
  },
};
