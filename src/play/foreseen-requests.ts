import * as v from "valibot";
import { EVENTS } from "../rules/durations";
import { ShortText, Total } from "../rules/facts";
import { Flag } from "../rules/fields";
import { AnswersSchema } from "./card";
import { RefSchema } from "./swing";

export const Id = ShortText;
export const OnEntry = { card: Id, entry: Id, revision: v.number() };

export function type<const Type extends string, const Entries extends v.ObjectEntries>(
  name: Type,
  entries: Entries,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> } & Entries, undefined> {
  return v.object({ type: v.literal(name), ...entries });
}

/** The requests whose effect a client shows before the writer has answered. */
export const ForeseenSchema = v.variant("type", [
  /** `chosen`: Critical was chosen for the damage. `answers` are by entry, for dice that rolled themselves. */
  type("notice", { swing: Id, chosen: Flag, answers: v.optional(v.record(v.string(), AnswersSchema)) }),
  /** `replaces` is the revision of a purchase that the GM has dismissed or undone. */
  type("buy", { swing: Id, slot: Id, table: Id, row: Id, replaces: v.optional(v.number()) }),
  type("saved", { message: Id }),
  /** `roll` is the damage roll that felled it, and `card` the card whose result or tick did. */
  type("dropped", { nonce: Id, creature: RefSchema, dealt: Total, roll: v.optional(Id), card: v.optional(Id) }),
  type("answer", { ...OnEntry, answers: AnswersSchema }),
  /** Something happened that these effects wait for. `swing` is the attack or the use of an item that did it. */
  type("event", { creature: RefSchema, event: v.picklist(EVENTS), effects: v.array(Id), swing: v.optional(Id) }),
]);
