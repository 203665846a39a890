import { type Data, read } from "./documents";

declare const _del: unknown;

export const isModern = (): boolean => game.release.generation >= 14;

/** The part of an update that removes these keys of an object. */
export const removal = (path: string, ...keys: string[]): Data =>
  Object.fromEntries(keys.map((key) => (isModern() ? [`${path}.${key}`, _del] : [`${path}.-=${key}`, null])));

const MODE_NAMES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** Any effect's changes. One with no priority of its own takes its place by its kind. */
export function changesOf(effect: ActiveEffect): { key: string; type: string; value: unknown; priority: number }[] {
  type Stored = { key: string; value: unknown; mode: number; type?: string; priority?: number };
  return (read<Stored[]>(effect, isModern() ? "system.changes" : "changes") ?? []).map((change) => {
    const type = isModern() ? change.type! : MODE_NAMES[change.mode]!;
    return { ...change, type, priority: change.priority ?? MODE_NAMES.indexOf(type.replace("subtract", "add")) * 10 };
  });
}

export interface MenuEntry {
  label: string;
  icon: string;
  visible(message: ChatMessage): boolean;
  run(message: ChatMessage): void;
}

/** An entry of a chat message's context menu. */
export function menuEntry(entry: MenuEntry): Data {
  const messageAt = (element: HTMLElement): ChatMessage | undefined =>
    game.messages.get(element.dataset.messageId ?? "");
  const visible = (element: HTMLElement): boolean => [messageAt(element)].some((each) => each && entry.visible(each));
  const run = (element: HTMLElement): void => entry.run(messageAt(element)!);
  const icon = `<i class="fa-solid ${entry.icon}"></i>`;
  return isModern()
    ? { label: entry.label, icon, visible, onClick: (_event: Event, element: HTMLElement) => run(element) }
    : { name: entry.label, icon, condition: visible, callback: run };
}

export interface StatusEffect {
  id: string;
  _id?: string;
  img?: string;
  name?: string;
}

/** An array on 13, keyed by id on 14, and a plain object in some systems. */
export const statusEffects = (): StatusEffect[] => Object.values(read<StatusEffect[]>(CONFIG, "statusEffects") ?? []);
export const statusEffect = (id: string | undefined): StatusEffect | undefined =>
  statusEffects().find((each) => each.id === id);
