import "../styles/module.scss";
import { announce, on } from "./foundry/documents";
import { unawaited } from "./foundry/language";
import { registerSettings } from "./foundry/settings";
import { openSocket } from "./foundry/socket";
import { startWriter } from "./foundry/writer";
import { dnd5eHost } from "./hosts/dnd5e";
import { host, setHost } from "./hosts/host";
import { onLanded } from "./play/advance";
import { indexCards } from "./play/card";
import { runClock } from "./play/clock";
import { checkMondays, watchMondays } from "./play/cures";
import { guardAgainstTwins } from "./play/effects";
import { serveRequests } from "./play/handle";
import { watchHitPoints } from "./play/harm";
import { watchTurns } from "./play/reminders";
import { liveRuleSet, loadRuleSet } from "./play/rulebook";
import { RULE_SETS } from "./rules";
import { drawCards } from "./ui/chat";

const loadLiveRules = (): void => unawaited(loadRuleSet(liveRuleSet().id));

on("init", () => {
  const names = (ruleSets: typeof RULE_SETS): Record<string, string> =>
    Object.fromEntries(ruleSets.map(({ id, name }) => [id, name]));
  registerSettings(names(RULE_SETS), names(RULE_SETS.filter(({ fumbles }) => fumbles)), () => {
    loadLiveRules();
    checkMondays();
  });
  setHost(dnd5eHost);
  host().listen();
  guardAgainstTwins();
  watchHitPoints();
  watchTurns();
  runClock();
  watchMondays();
  serveRequests();
  drawCards();
  onLanded((card, { target, landed }) =>
    announce("landed", structuredClone({ card: card.id, attacker: card.attacker, target, outcome: landed?.outcome })),
  );
});

on("setup", indexCards);

on("ready", () => {
  loadLiveRules();
  openSocket();
  startWriter();
});
