import { type Data, flagOf, on } from "../foundry/documents";
import { onDemand } from "../foundry/on-demand";
import { troubleText } from "../foundry/stored";
import { inspectCard, openCards, storedCard } from "../play/card";
import { onViewsChanged, placeholderId } from "../play/card-view";
import { actorOf } from "../play/creatures";
import { recentSwings } from "../play/recent";
import { liveRuleSet } from "../play/rulebook";
import { borne } from "../play/running";
import { redraw } from "./redraw";

/** All that the module draws in chat, fetched when a message first needs it. */
export const inChat = onDemand(async () => {
  const part = await import("./in-chat");
  await part.loadChatTemplates();
  return part;
});

function draw(message: ChatMessage, html: HTMLElement): void {
  const content = html.querySelector<HTMLElement>(".message-content");
  if (!content || !message.isContentVisible) return;
  const [stored, placeholder, leftovers] = [
    inspectCard(message),
    flagOf(message, "placeholder"),
    flagOf(message, "leftovers"),
  ];
  if (stored?.trouble) inChat.use((part) => part.addRemark(content, troubleText(stored.trouble, "card", message.id!)));
  else if (stored) inChat.use((part) => part.drawCard(message.id!, html, content));
  else if (typeof placeholder === "string" && message.id === placeholderId(placeholder)) {
    inChat.use((part) => part.drawCard(placeholder, html, content));
  } else if (leftovers && game.user.isGM && message.author?.isGM) {
    inChat.use((part) => part.addLeftovers(content, leftovers, message.id!));
  }
}

/** The bank's offer is on an attacker's newest attack, and leaves the one before. */
function redrawOffers(attacker: Actor | undefined): void {
  if (!attacker?.isOwner || !liveRuleSet().offers) return;
  for (const { message } of recentSwings()
    .filter((swing) => actorOf(swing.attacker) === attacker)
    .slice(-2)) {
    redraw(message);
  }
}

export function drawCards(): void {
  on("renderChatMessageHTML", draw);
  onViewsChanged((ids) => {
    for (const id of ids) redraw(game.messages.has(id) ? id : placeholderId(id));
  });
  const redrawOpen = (): void => openCards().forEach(({ id }) => redraw(id));
  on("userConnected", ({ isGM }: User) => void (isGM && !game.user.isGM && redrawOpen()));
  on("deleteToken", redrawOpen);
  on("deleteActor", redrawOpen);
  on("deleteActiveEffect", (effect: ActiveEffect) => {
    for (const { card } of borne(effect)?.running.shares ?? []) redraw(card);
  });
  on("updateActor", (actor: Actor, changes: Data) => {
    if (flagOf(changes, "ledger.bank") !== undefined) redrawOffers(actor);
  });
  for (const hook of ["createChatMessage", "updateChatMessage"]) {
    on(hook, (message: ChatMessage) => {
      if (liveRuleSet().offers) {
        redrawOffers(
          actorOf((storedCard(message.id!)?.swing ?? recentSwings().find(({ id }) => id === message.id))?.attacker),
        );
      }
    });
  }
}
