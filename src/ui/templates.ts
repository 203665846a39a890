import { templatePath } from "../foundry/templates";
import { type Handlers, bindButtons } from "./buttons";

const IN_CHAT = ["card", "addition"] as const;
type Template = (context: object) => string;

const compiled = new Map<string, Template>();

export async function loadChatTemplates(): Promise<void> {
  const { getTemplate, loadTemplates } = foundry.applications.handlebars;
  const load = async (name: string): Promise<unknown> =>
    compiled.set(name, (await getTemplate(templatePath(name))) as Template);
  await Promise.all([loadTemplates({ tellingBlowButtons: templatePath("buttons") }), ...IN_CHAT.map(load)]);
}

export function appendTo(
  parent: HTMLElement,
  name: (typeof IN_CHAT)[number],
  context: object,
  handlers: Handlers = {},
): void {
  parent.insertAdjacentHTML("beforeend", compiled.get(name)!(context));
  bindButtons(parent.lastElementChild as HTMLElement, handlers);
}
