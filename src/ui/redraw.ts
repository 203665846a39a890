import { unawaited } from "../foundry/language";

interface ChatLog {
  updateMessage(message: ChatMessage): Promise<void>;
}

const stale = new Set<string | undefined>();

async function redrawStale(): Promise<void> {
  // Whatever else this same event makes stale is drawn with it, once.
  await Promise.resolve();
  const messages = [...stale].flatMap((id) => game.messages.get(id ?? "") ?? []);
  stale.clear();
  await Promise.all(
    messages.filter(({ visible }) => visible).map((each) => (ui.chat as unknown as ChatLog).updateMessage(each)),
  );
}

/** Draws a message again on this client alone. */
export function redraw(messageId: string | undefined): void {
  if (!game.ready) return;
  if (!stale.size) unawaited(redrawStale());
  stale.add(messageId);
}
