import { registerMenu } from "../foundry/settings";
import { setUpWelcome } from "./welcome";

const openSettings = async (): Promise<unknown> => (await import("./settings-window")).showSettings();

export function setUpChoosing(): void {
  registerMenu("settings", "fa-scale-balanced", openSettings);
  setUpWelcome(openSettings);
}
