import { naturalOf } from "../../foundry/dice";
import { askFor } from "../../foundry/dialogs";
import { FLAGS, on, write } from "../../foundry/documents";
import { t, unawaited } from "../../foundry/language";
import { menuEntry } from "../../foundry/versions";
import { actorOf, creatureAt } from "../../play/creatures";
import { knownSwing } from "../../play/opening";
import { recentSwing, recentSwings } from "../../play/recent";
import { liveRuleSet } from "../../play/rulebook";
import type { Swing } from "../../play/swing";
import { addBankOffer, addBonusDice, addCures, addRemark } from "../../ui/additions";
import { cureOf } from "./activities";
import { stampedRoll } from "./chat-log";
import { rollTypeOf, rollsOf, speakerOf } from "./messages";

const OFFERED_ATTACKS = 10;

function decorate(message: ChatMessage, html: HTMLElement): void {
  const content = html.querySelector<HTMLElement>(".message-content");
  if (!content || !message.isContentVisible) return;
  const [swing, cure, [roll]] = [recentSwing(message.id!), cureOf?.(message.id!), rollsOf(message)];
  const natural = roll && naturalOf(roll);
  if (swing?.check?.attack) addBankOffer(content, swing);
  if (cure) addCures(content, message.id!, cure);
  if (natural) addBonusDice(content, speakerOf(message), message);
  if (rollTypeOf(message) === "save" && liveRuleSet().naturalSaves && (natural === 1 || natural === 20)) {
    addRemark(content, t(natural === 20 ? "ruleSet.unbound.automaticSuccess" : "ruleSet.unbound.automaticFailure"));
  }
}

function labelOf({ source, check, targets }: Swing): string {
  const target = targets.map((each) => creatureAt(each)?.name).join(", ") || t("card.nobody");
  return t("damage.attackLabel", { item: source.item?.name ?? "", total: check?.total ?? 0, target });
}

/** A roll that is given to another attack is taken as it is, whatever shape that attack would have asked for. */
async function reassign(message: ChatMessage): Promise<void> {
  const roll = stampedRoll(message);
  const attacker = actorOf(knownSwing(roll?.swing ?? "")?.attacker) ?? speakerOf(message);
  const attacks = recentSwings().filter((swing) => swing.check?.attack && actorOf(swing.attacker) === attacker);
  const choices = attacks.slice(-OFFERED_ATTACKS).map((swing) => ({ value: swing.id, label: labelOf(swing) }));
  const field = {
    name: "swing",
    label: t("damage.belongsTo"),
    value: roll?.swing,
    choices: [...choices, { value: "", label: t("damage.noAttack") }],
  };
  const answer = await askFor(t("damage.reassign"), [field]);
  if (answer) await write(message, { [`${FLAGS}.blow`]: { swing: answer.swing, slots: null, shape: null } });
}

export function decorateSystemCards(): void {
  // dnd5e rewrites its messages' content after core's render hook.
  on("dnd5e.renderChatMessage", decorate);
  on("getChatMessageContextOptions", (_log: unknown, entries: unknown[]) => {
    entries.push(
      menuEntry({
        label: t("damage.reassign"),
        icon: "fa-shuffle",
        visible: (message) => game.user.isGM && stampedRoll(message) !== undefined,
        run: (message) => unawaited(reassign(message)),
      }),
      menuEntry({
        label: t("damage.detach"),
        icon: "fa-link-slash",
        visible: (message) =>
          (game.user.isGM || message.isAuthor) && Boolean(stampedRoll(message)?.rider && stampedRoll(message)?.swing),
        run: (message) => unawaited(write(message, { [`${FLAGS}.blow.swing`]: "" })),
      }),
    );
  });
}
