import { unawaited } from "../foundry/language";

interface ChatLog {
  updateMessage(message: ChatMessage): Promise<void>;
}

/** Draws a message again on this client alone. */
export function redraw(messageId: string | undefined): void {
  const message = game.messages.get(messageId ?? "");
  if (message?.visible && game.ready) unawaited((ui.chat as unknown as ChatLog).updateMessage(message));
}
