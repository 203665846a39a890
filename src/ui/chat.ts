import { canSee } from "../foundry/audience";
import { type Data, flagOf, on } from "../foundry/documents";
import { unawaited } from "../foundry/language";
import { troubleText } from "../foundry/stored";
import { inspectCard, openCards, storedCard } from "../play/card";
import { actorOf } from "../play/creatures";
import { cardView, onViewsChanged, placeholderId } from "../play/post";
import { recentSwings } from "../play/recent";
import { isLoaded, liveRuleSet, loadRuleSet } from "../play/rulebook";
import { borne } from "../play/running";
import { addRemark } from "./additions";
import { cardHandlers } from "./card-actions";
import { cardContext } from "./card-context";
import { addLeftovers } from "./leftovers";
import { appendTo, loadChatTemplates, redraw } from "./templates";

function drawCard(id: string, html: HTMLElement, content: HTMLElement): void {
  const card = cardView(id);
  if (!card) return;
  if (card.entries.some(({ landed }) => !landed) && !isLoaded(card.rules.ruleSet)) {
    return unawaited(loadRuleSet(card.rules.ruleSet).then(() => drawCard(id, html, content)));
  }
  const context = cardContext(card, game.messages.has(id));
  // The GM who posts a card is its author, and Foundry shows an author even a whisper to others.
  if (!canSee(card.swing.audience) || !context.entries.length) html.style.display = "none";
  content.replaceChildren();
  if (canSee(card.swing.audience)) appendTo(content, "card", context, cardHandlers(card));
}

function draw(message: ChatMessage, html: HTMLElement): void {
  const content = html.querySelector<HTMLElement>(".message-content");
  if (!content || !message.isContentVisible) return;
  const [stored, placeholder, leftovers] = [
    inspectCard(message),
    flagOf(message, "placeholder"),
    flagOf(message, "leftovers"),
  ];
  if (stored?.trouble) addRemark(content, troubleText(stored.trouble, "card", message.id!));
  else if (stored) drawCard(message.id!, html, content);
  else if (typeof placeholder === "string" && message.id === placeholderId(placeholder))
    drawCard(placeholder, html, content);
  else if (leftovers && game.user.isGM && message.author?.isGM) addLeftovers(content, leftovers, message.id!);
}

/** The bank's offer is on an attacker's newest attack, and leaves the one before. */
function redrawOffers(attacker: Actor | undefined): void {
  if (!attacker?.isOwner || !liveRuleSet().offers) return;
  for (const { message } of recentSwings()
    .filter((swing) => actorOf(swing.attacker) === attacker)
    .slice(-2))
    redraw(message);
}

export function drawCards(): void {
  loadChatTemplates();
  on("renderChatMessageHTML", draw);
  onViewsChanged((ids) => {
    for (const id of ids) redraw(game.messages.has(id) ? id : placeholderId(id));
  });
  on("userConnected", () => openCards().forEach(({ id }) => redraw(id)));
  on("deleteActiveEffect", (effect: ActiveEffect) => {
    for (const { card } of borne(effect)?.running.shares ?? []) redraw(card);
  });
  on("updateActor", (actor: Actor, changes: Data) => {
    if (flagOf(changes, "ledger.bank") !== undefined) redrawOffers(actor);
  });
  for (const hook of ["createChatMessage", "updateChatMessage"]) {
    on(hook, (message: ChatMessage) => {
      if (liveRuleSet().offers)
        redrawOffers(
          actorOf((storedCard(message.id!)?.swing ?? recentSwings().find(({ id }) => id === message.id))?.attacker),
        );
    });
  }
}
