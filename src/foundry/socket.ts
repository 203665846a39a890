import { type Data, MODULE_ID } from "./documents";

type Listener = (packet: Data, sender: User) => void;

const CHANNEL = `module.${MODULE_ID}`;
const listeners = new Map<string, Listener>();

/** Reaches every other tab, but not this one. */
export function broadcast(type: string, packet: Data = {}): void {
  game.socket?.emit(CHANNEL, { ...packet, type });
}

export function onPacket(type: string, listener: Listener): void {
  listeners.set(type, listener);
}

export function openSocket(): void {
  // The server appends the sender's id, so it cannot be forged.
  game.socket?.on(CHANNEL, (packet: Data | null, senderId: string) => {
    const sender = game.users.get(senderId);
    if (sender && packet) listeners.get(String(packet.type))?.(packet, sender);
  });
}
