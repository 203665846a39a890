import { readText } from "../project";
import { t } from "../row-words";
import { type PackDocument, iconPath, identity, sortAt } from "./documents";

/** Each has its command in packs/macros. */
const MACRO_ICONS = { byHand: "wound", tracker: "timer", conditions: "bleed", settings: "mark" };

export const macroDocuments = (): PackDocument[] =>
  Object.entries(MACRO_ICONS).map(([id, icon], index) => ({
    ...identity("macros", id),
    name: t(`compendium.macro.${id}`),
    type: "script",
    scope: "global",
    img: iconPath(icon),
    command: readText(`packs/macros/${id}.js`).trim(),
    sort: sortAt(index),
  }));
