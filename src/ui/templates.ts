import { templatePath } from "../foundry/dialogs";
import { unawaited } from "../foundry/language";
import { type Handlers, bindButtons } from "./buttons";

const IN_CHAT = ["card", "addition"] as const;
type Template = (context: object) => string;

interface ChatLog {
  updateMessage(message: ChatMessage): Promise<void>;
}

const compiled = new Map<string, Template>();
let loading: Promise<unknown>;
let ready = false;

export function loadChatTemplates(): void {
  const { getTemplate, loadTemplates } = foundry.applications.handlebars;
  const load = async (name: string): Promise<unknown> =>
    compiled.set(name, (await getTemplate(templatePath(name))) as Template);
  loading = Promise.all([loadTemplates({ tellingBlowButtons: templatePath("buttons") }), ...IN_CHAT.map(load)]).then(
    () => (ready = true),
  );
}

/** Adds to a chat message at once if it can, so that the log knows the message's height when it scrolls. */
export function appendTo(
  parent: HTMLElement,
  name: (typeof IN_CHAT)[number],
  context: object,
  handlers: Handlers = {},
): void {
  if (!ready) return unawaited(loading.then(() => appendTo(parent, name, context, handlers)));
  parent.insertAdjacentHTML("beforeend", compiled.get(name)!(context));
  bindButtons(parent.lastElementChild as HTMLElement, handlers);
}

/** Draws a message again on this client alone. */
export function redraw(messageId: string | undefined): void {
  const message = game.messages.get(messageId ?? "");
  if (message?.visible && game.ready) unawaited((ui.chat as unknown as ChatLog).updateMessage(message));
}
