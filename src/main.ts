import "../styles/module.scss";
import { setUpApi } from "./api";
import { setUpChoosing } from "./choosing";
import { on } from "./foundry/documents";
import { registerSettings } from "./foundry/settings";
import { openSocket } from "./foundry/socket";
import { startWriter } from "./foundry/writer";
import { dnd5eHost } from "./hosts/dnd5e";
import { genericHost } from "./hosts/generic";
import { host, setHost } from "./hosts/host";
import { setUpHouseRules } from "./house-rules";
import { setUpOtherModules } from "./other-modules";
import { noticeInterrupted } from "./play/blows";
import { indexCards } from "./play/card";
import { lookOverWorld, takeUpDuties } from "./play/duties";
import { watchHitPoints } from "./play/harm";
import { watchTurns } from "./play/reminders";
import { ruleSets } from "./play/rulebook";
import { setUpProfile } from "./profile";
import { setUpSelfCheck } from "./self-check";
import { setUpTending } from "./tending";
import { drawCards } from "./ui/chat";

on("init", () => {
  registerSettings(ruleSets, lookOverWorld);
  setHost(game.system.id === "dnd5e" ? dnd5eHost : genericHost);
  host().listen();
  watchHitPoints();
  watchTurns();
  takeUpDuties();
  drawCards();
  setUpChoosing();
  setUpTending();
  setUpProfile();
  setUpHouseRules();
  setUpSelfCheck();
  setUpOtherModules();
  setUpApi();
});

on("setup", indexCards);

on("ready", () => {
  openSocket();
  startWriter();
  noticeInterrupted();
});
