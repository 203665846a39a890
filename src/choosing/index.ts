import { gmsOnly, post } from "../foundry/audience";
import { flagOf, on } from "../foundry/documents";
import { t, unawaited } from "../foundry/language";
import { changeSetting, registerMenu, registerSetting, setting } from "../foundry/settings";
import { onTakeover } from "../foundry/writer";
import { stableId } from "../rules/stable-id";

declare module "../foundry/settings" {
  interface Settings {
    /** The first-start card has been posted in this world. */
    welcomed: boolean;
  }
}

const openSettings = async (): Promise<unknown> => (await import("./settings-window")).showSettings();

export function setUpChoosing(): void {
  registerMenu("settings", "fa-scale-balanced", openSettings);
  registerSetting("welcomed", false);
  onTakeover(async () => {
    if (setting("welcomed")) return;
    const id = stableId("welcome");
    if (!game.messages.has(id)) await post(id, gmsOnly(), t("welcome.text"), { welcome: true });
    await changeSetting("welcomed", true);
  });
  on("renderChatMessageHTML", (message: ChatMessage, html: HTMLElement) => {
    if (game.user.isGM && flagOf(message, "welcome")) {
      unawaited(import("./welcome").then(({ drawWelcome }) => drawWelcome(html, openSettings)));
    }
  });
}
