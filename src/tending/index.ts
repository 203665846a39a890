import { type Data, on, read } from "../foundry/documents";
import { onDemand } from "../foundry/on-demand";
import { registerSetting } from "../foundry/settings";
import { onPacket } from "../foundry/socket";
import { menuEntry } from "../foundry/versions";
import { words } from "../rules/fields";
import type { Result } from "../writer/advance";

declare module "../foundry/settings" {
  interface Settings {
    floatingText: boolean;
    /** Paths of audio files; empty for silence. */
    criticalSound: string;
    fumbleSound: string;
  }
}

const feel = onDemand(() => import("./feel"));
const entrances = onDemand(() => import("./entrances"));

export function setUpTending(): void {
  registerSetting("floatingText", true);
  registerSetting("criticalSound", "");
  registerSetting("fumbleSound", "");
  on("tellingBlow.landed", (result: Result) => feel.use((part) => part.tellOfLanding(result)));
  onPacket("landed", (packet, sender) => sender.isGM && feel.use((part) => part.showLanding(packet)));

  on("renderTokenHUD", (hud: Data, html: HTMLElement) => entrances.use((part) => part.addToHud(hud, html)));
  on("renderChatMessageHTML", (message: ChatMessage, html: HTMLElement) => {
    if (game.user.isGM && read(message, "flags.core.RollTable")) entrances.use((part) => part.addToDraw(message, html));
  });
  on("getChatMessageContextOptions", (_log: unknown, entries: Data[]) => {
    entries.push(
      menuEntry({
        label: words("byHand.open"),
        icon: "fa-burst",
        visible: () => game.user.isGM,
        run: (message) => entrances.use((part) => part.openForMessage(message)),
      }),
    );
  });
}
