// Which of a map's candidates a pointer or an arrow key means.
import { cellSize, DOT } from "./map-picture.js";

/**
 * @import { Cell, Layout } from "./cells.js"
 * @typedef {import("../../../drawing/canvas-chart.js").CanvasChart["pixels"]} Pixels
 */

/**
 * The cell that costs least, if any has a finite cost.
 * @param {Layout} layout
 * @param {Pixels} pixels
 * @param {{ x: number, y: number }} from In the axes' units.
 * @param {(dx: number, dy: number) => number} costOf
 */
function cheapest({ cells, heights }, pixels, from, costOf) {
  const [left, top] = [pixels.x(from.x), pixels.y(from.y)];
  const costs = cells.map(({ x, y }) => costOf(pixels.x(x) - left, heights ? 0 : pixels.y(y) - top));
  const least = Math.min(...costs);
  return least < Infinity ? cells[costs.indexOf(least)].candidate : undefined;
}

/**
 * @param {Layout} layout
 * @param {Pixels} pixels
 * @param {{ x: number, y: number }} place In the axes' units.
 */
export function candidateAt(layout, pixels, place) {
  const { width, height } = cellSize(layout.found, pixels.area) ?? {
    width: layout.heights ? Infinity : 2 * DOT,
    height: 2 * DOT,
  };
  return cheapest(layout, pixels, place, (dx, dy) =>
    Math.abs(dx) <= width / 2 && Math.abs(dy) <= height / 2 ? Math.hypot(dx, dy) : Infinity,
  );
}

/**
 * The next one in a direction, or the cell's own at the map's edge.
 * @param {Layout} layout
 * @param {Pixels} pixels
 * @param {Cell} from
 * @param {readonly number[]} direction
 */
export const candidateToward = (layout, pixels, from, [right, down]) =>
  cheapest(layout, pixels, from, (dx, dy) => {
    const ahead = dx * right + dy * down;
    return ahead > 0 ? ahead + 3 * Math.abs(dx * down + dy * right) : Infinity;
  }) ?? from.candidate;
