import { type Data, flagOf, on } from "../foundry/documents";
import { messageOf, t } from "../foundry/language";
import { onDemand } from "../foundry/on-demand";
import { asWriter, onTakeover } from "../foundry/writer";
import { openCards, storedCard } from "./card";
import { everyActor } from "./creatures";
import { isOwed } from "./ledger";
import { everyOutbox, outboxOf } from "./outbox";
import { openPost } from "./post";
import { liveRuleSet, usesMondays } from "./rulebook";

/** What only the writer does. Players never fetch it, and a GM does once there is something to write. */
const duties = onDemand(async () => {
  const part = await import("../writer");
  part.start();
  return part;
});

const bearsOurs = (actor: Actor | null): boolean =>
  isOwed(actor) || (actor?.effects.some((effect) => flagOf(effect, "running") !== undefined) ?? false);

async function catchUp(): Promise<void> {
  const busy =
    duties.loaded ??
    (openCards().length + everyOutbox().length > 0 ||
      usesMondays() ||
      liveRuleSet().offers ||
      everyActor().some(bearsOurs));
  if (busy) (await duties.load()).catchUp();
}

/** Has the writer look over the whole world, after a change that no request tells it of. */
export const lookOverWorld = (): void => asWriter(catchUp);

export function moveCardOn(id: string): void {
  if (storedCard(id)) asWriter(async () => (await duties.load()).advanceStored(id));
}

export function takeUpDuties(): void {
  openPost(async (request, sender) => {
    try {
      return await (duties.loaded ?? (await duties.load())).answer(request, sender);
    } catch (error) {
      return t("error.failed", { cause: messageOf(error) });
    }
  });
  on("updateUser", (user: User) => {
    if (outboxOf(user).length) asWriter(async () => (await duties.load()).emptyOutboxes());
  });
  onTakeover(catchUp);
  // A creature may be imported or pasted with effects of ours already on it.
  on("createActor", (actor: Actor) => void (bearsOurs(actor) && lookOverWorld()));
  on("updateActor", (_actor: Actor, changes: Data) => void (!duties.loaded && isOwed(changes) && lookOverWorld()));
  on("createToken", ({ actor }: TokenDocument) => void (bearsOurs(actor) && lookOverWorld()));
  on(
    "createActiveEffect",
    (effect: ActiveEffect) => void (!duties.loaded && flagOf(effect, "running") && lookOverWorld()),
  );
}
