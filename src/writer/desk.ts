import * as v from "valibot";
import { flagOf, write } from "../foundry/documents";
import { messageOf, t, unawaited } from "../foundry/language";
import { broadcast } from "../foundry/socket";
import { removal } from "../foundry/versions";
import { inTurn, isWriter } from "../foundry/writer";
import { isAmendment } from "../play/amend";
import { Obstacle } from "../play/draft";
import { OUTBOX, type Parked, everyOutbox } from "../play/outbox";
import { Refused } from "../play/refusal";
import { type Request, RequestSchema } from "../play/requests";
import { handle } from "./handle";

const PAUSE_MS = 3000;
const ROUNDS = 3;

/** Resolves to why not, if the request is turned down. */
async function carryOut(request: Request, sender: User): Promise<string | undefined> {
  try {
    await handle(request, sender);
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return t(`refused.${error.message}`);
    if (error instanceof Obstacle) return error.message;
    throw error;
  }
}

/** Carries a request out, and words why not if it is not. */
export async function answer(raw: unknown, sender: User): Promise<string | undefined> {
  const { success, output: request } = v.safeParse(RequestSchema, raw);
  if (!success) return t("refused.malformed");
  for (let round = 1; ; round++) {
    try {
      return await inTurn(() => carryOut(request, sender));
    } catch (error) {
      // Any other request can be made again with a click, but a critical or a roll would be lost.
      const worthWaiting = round < ROUNDS && isAmendment(request);
      if (worthWaiting) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (!worthWaiting || !isWriter()) return t("error.failed", { cause: messageOf(error) });
    }
  }
}

const inHand = new Set<string>();

export function emptyOutboxes(): void {
  for (const parked of everyOutbox().filter(({ id }) => !inHand.has(id))) {
    const { id, request, sender } = parked;
    inHand.add(id);
    unawaited(
      answer(request, sender)
        .then(async (complaint) => {
          await inTurn(() => unpark(parked));
          broadcast("done", { id, complaint });
        })
        .finally(() => inHand.delete(id)),
    );
  }
}

async function unpark({ id, sender }: Parked): Promise<void> {
  if (flagOf(sender, `outbox.${id}`)) await write(sender, removal(OUTBOX, id));
}
