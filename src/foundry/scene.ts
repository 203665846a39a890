import { read } from "./documents";

interface Point {
  x: number;
  y: number;
}

const FEET_PER_UNIT: Record<string, number> = { m: 10 / 3, km: 10000 / 3, mi: 5280 };

function gridOf(token: TokenDocument): { size: number; feet: number; unit: number } {
  const {
    size = 100,
    distance = 5,
    units = "ft",
  } = read<{ size?: number; distance?: number; units?: string }>(token.parent, "grid") ?? {};
  const unit = FEET_PER_UNIT[units] ?? 1;
  return { size, feet: distance * unit, unit };
}

function centerOf(token: TokenDocument): Point {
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

function crosses(from: Point, to: Point, [x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[]): boolean {
  const side = (a: Point, b: Point, c: Point): number =>
    Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const [start, end] = [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ];
  return side(from, to, start) !== side(from, to, end) && side(start, end, from) !== side(start, end, to);
}

/** Read from the scene's documents, since the writer may be looking at another scene. */
function isBlocked(scene: Scene, from: Point, to: Point): boolean {
  const OPEN_DOOR = 1;
  return scene.walls.some(
    (wall) => Boolean(wall.move) && !(wall.door && wall.ds === OPEN_DOOR) && crosses(from, to, wall.c),
  );
}

export const wallBetween = (a: TokenDocument, b: TokenDocument): boolean =>
  isBlocked(a.parent!, centerOf(a), centerOf(b));

/** How far a token moves, square by square, straight away from another until a wall stops it. */
export function pushAway(token: TokenDocument, from: TokenDocument, distance: number): Point & { feet: number } {
  const { size, feet } = gridOf(token);
  const [origin, start] = [centerOf(from), centerOf(token)];
  const longest = Math.max(Math.abs(start.x - origin.x), Math.abs(start.y - origin.y)) || 1;
  const offset = (squares: number): Point => ({
    x: Math.round(((start.x - origin.x) / longest) * squares) * size,
    y: Math.round(((start.y - origin.y) / longest) * squares) * size,
  });
  // A large token's edge meets the wall before its centre does.
  const edge = Math.max(0, (Math.max(token.width, token.height) - 1) / 2);
  let squares = 0;
  while (squares < Math.floor(distance / feet)) {
    const step = offset(squares + 1);
    const lead = (squares + 1 + edge) / (squares + 1);
    if (isBlocked(token.parent!, start, { x: start.x + step.x * lead, y: start.y + step.y * lead })) break;
    squares++;
  }
  return { ...offset(squares), feet: squares * feet };
}

export const areAllies = (a: TokenDocument, b: TokenDocument): boolean => a !== b && a.disposition === b.disposition;
