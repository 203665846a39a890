import { words } from "../fields";
import type { RuleSet } from "../rule-set";
import { CALLED_CHARTS, LOCATIONS } from "./locations";
import { DEFAULT_BANDS, DEFAULT_SECOND_COLUMNS, isBands, isSecondColumns } from "./grades";
import { MissingRule } from "../run";
import { isTriggered } from "./triggers";

/** The charts, and what reads them. */
let reader: RuleSet["play"] | undefined;

export const severity: RuleSet = {
  id: "severity",
  name: words("ruleSet.severity.name"),
  tables: [],
  async loadTables() {
    const [{ TABLES }, { play }] = await Promise.all([import("./charts"), import("./play")]);
    reader = play;
    return TABLES;
  },
  options: {
    bands: { type: "text", default: DEFAULT_BANDS, valid: isBands },
    secondColumns: { type: "text", default: DEFAULT_SECOND_COLUMNS, valid: isSecondColumns },
  },
  calledShots: { penalty: 5, locations: LOCATIONS, styles: CALLED_CHARTS },
  notices: isTriggered,
  play(run) {
    if (!reader) throw new MissingRule(severity.id);
    return reader(run);
  },
};
