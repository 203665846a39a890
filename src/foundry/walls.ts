import { type Point, centerOf, gridOf } from "./scene";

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

/** The centre of each square that a token stands on. */
function squaresOf(token: TokenDocument): Point[] {
  const { size } = gridOf(token);
  const center = centerOf(token);
  const spread = (length: number): number[] =>
    Array.from({ length: Math.ceil(length) }, (_, nth) => (nth - (Math.ceil(length) - 1) / 2) * size);
  return spread(token.width).flatMap((x) => spread(token.height).map((y) => ({ x: center.x + x, y: center.y + y })));
}

/** A large creature reaches past a wall from any of its squares. */
export const wallBetween = (a: TokenDocument, b: TokenDocument): boolean =>
  squaresOf(a).every((from) => squaresOf(b).every((to) => isBlocked(a.parent!, from, to)));

/** From one token's nearest square to the other's, so that two which stand side by side are in a straight line. */
function bearing(from: TokenDocument, to: TokenDocument): Point {
  const { size } = gridOf(to);
  const [origin, end] = [centerOf(from), centerOf(to)];
  const centers = { x: end.x - origin.x, y: end.y - origin.y };
  const gap = (apart: number, lengths: number): number =>
    Math.sign(apart) * Math.max(0, Math.abs(apart) - (lengths / 2 - 1) * size);
  const nearest = { x: gap(centers.x, from.width + to.width), y: gap(centers.y, from.height + to.height) };
  return nearest.x || nearest.y ? nearest : centers;
}

/** How far a token moves, square by square, straight away from another until a wall stops any part of it. */
export function pushAway(token: TokenDocument, from: TokenDocument, distance: number): Point & { feet: number } {
  const { size, feet } = gridOf(token);
  const away = bearing(from, token);
  const longest = Math.max(Math.abs(away.x), Math.abs(away.y)) || 1;
  const along = (part: number, squares: number): number =>
    Math.sign(part) * Math.round((Math.abs(part) / longest) * squares) * size;
  const moved = ({ x, y }: Point, squares: number): Point => ({
    x: x + along(away.x, squares),
    y: y + along(away.y, squares),
  });
  const isStopped = (squares: number): boolean =>
    squaresOf(token).some((square) => isBlocked(token.parent!, moved(square, squares), moved(square, squares + 1)));
  let squares = 0;
  while (squares < Math.floor(distance / feet) && !isStopped(squares)) squares++;
  return { ...moved({ x: 0, y: 0 }, squares), feet: squares * feet };
}
