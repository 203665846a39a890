import { read } from "./documents";

export interface Point {
  x: number;
  y: number;
}

const FEET_PER_UNIT: Record<string, number> = { m: 10 / 3, km: 10000 / 3, mi: 5280 };

export function gridOf(token: TokenDocument): { size: number; feet: number; unit: number } {
  const {
    size = 100,
    distance = 5,
    units = "ft",
  } = read<{ size?: number; distance?: number; units?: string }>(token.parent, "grid") ?? {};
  const unit = FEET_PER_UNIT[units] ?? 1;
  return { size, feet: distance * unit, unit };
}

export function centerOf(token: TokenDocument): Point {
  const { size } = gridOf(token);
  return { x: token.x + (token.width * size) / 2, y: token.y + (token.height * size) / 2 };
}

/** Feet between two tokens' nearest squares, with a diagonal as one square: neighbours are 5 ft apart. */
export function feetBetween(a: TokenDocument, b: TokenDocument): number {
  if (a.parent !== b.parent) return Infinity;
  const { size, feet, unit } = gridOf(a);
  const [from, to] = [centerOf(a), centerOf(b)];
  const across = Math.abs(from.x - to.x) / size - (a.width + b.width) / 2;
  const along = Math.abs(from.y - to.y) / size - (a.height + b.height) / 2;
  const [lower, upper] = a.elevation <= b.elevation ? [a, b] : [b, a];
  const above = ((upper.elevation - lower.elevation) * unit) / feet - Math.max(lower.width, lower.height);
  return (Math.max(0, Math.round(Math.max(across, along, above))) + 1) * feet;
}

export const areAllies = (a: TokenDocument, b: TokenDocument): boolean => a !== b && a.disposition === b.disposition;

export const speakerToken = ({ speaker }: ChatMessage): TokenDocument | undefined =>
  game.scenes.get(speaker.scene ?? "")?.tokens.get(speaker.token ?? "");
