import { render } from "../foundry/dialogs";
import { bindButtons } from "../ui/buttons";

export async function drawWelcome(html: HTMLElement, settings: () => Promise<unknown>): Promise<void> {
  const content = html.querySelector<HTMLElement>(".message-content");
  if (!content) return;
  content.innerHTML = await render("welcome", {});
  bindButtons(content, { settings });
}
