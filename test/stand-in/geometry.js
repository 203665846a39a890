/** A square grid on which a diagonal step costs one square (Draw Steel token.mjs uses measurePath). */
export function createGrid({ type, size, distance, units }) {
  const getOffset = ({ x, y }) => ({ i: Math.floor(y / size), j: Math.floor(x / size) });
  const getTopLeftPoint = (point) => {
    const { i, j } = "i" in point ? point : getOffset(point);
    return { x: j * size, y: i * size };
  };
  function spacesBetween(from, to) {
    const climb = ((to.elevation ?? 0) - (from.elevation ?? 0)) / distance;
    if (type === 0) return Math.hypot((to.x - from.x) / size, (to.y - from.y) / size, climb);
    const [a, b] = [from, to].map(getOffset);
    return Math.max(Math.abs(a.i - b.i), Math.abs(a.j - b.j), Math.abs(climb));
  }
  return {
    type,
    size,
    sizeX: size,
    sizeY: size,
    distance,
    units,
    isGridless: type === 0,
    isSquare: type === 1,
    isHexagonal: false,
    getOffset,
    getTopLeftPoint,
    getCenterPoint(point) {
      const { x, y } = getTopLeftPoint(point);
      return { x: x + size / 2, y: y + size / 2 };
    },
    measurePath(points) {
      const spaces = points.slice(1).reduce((sum, point, index) => sum + spacesBetween(points[index], point), 0);
      return { distance: spaces * distance, spaces: type === 0 ? 0 : spaces, cost: spaces * distance };
    },
  };
}

/** Where the path from `a` to `b` meets a wall, with `t` the share of the path before it; or null. */
export function crossing(a, b, [x0, y0, x1, y1]) {
  const denominator = (b.x - a.x) * (y1 - y0) - (b.y - a.y) * (x1 - x0);
  const t = ((x0 - a.x) * (y1 - y0) - (y0 - a.y) * (x1 - x0)) / denominator;
  const u = ((x0 - a.x) * (b.y - a.y) - (y0 - a.y) * (b.x - a.x)) / denominator;
  return t > 0 && t <= 1 && u >= 0 && u <= 1 ? { x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y), t } : null;
}
