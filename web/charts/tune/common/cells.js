// Where a search's candidates go on a plane.

import { axis } from "../../../drawing/axes.js";
import { faded } from "../../../drawing/theme.js";
import { isInGrid, paramsAt, placesIn, variesAlong } from "../../../engine/tuning.js";
import { formatBeside, formatNumber, formatTick, shorten } from "../../../shared/format.js";
import { valueName } from "../../../state/labels.js";
import { floorUnder, GOLD } from "./score-scale.js";

/**
 * @import { Theme } from "../../../drawing/theme.js"
 * @import { Axis, Found } from "../../../engine/tuning.js"
 * @typedef {{ candidate: number, x: number, y: number }} Cell
 * @typedef {ReturnType<typeof layOut>} Layout
 */

/**
 * The range of the scores so far, with their spread.
 * @param {Found[]} searches
 */
function heightsOf(searches) {
  const scored = searches
    .flatMap(({ order, means, stds }) => Array.from(order, (i) => ({ mean: means[i], std: stds[i] })))
    .filter(({ mean }) => Number.isFinite(mean));
  if (scored.length === 0) return { min: 0, max: 1 };
  const best = scored.reduce((a, b) => (b.mean > a.mean ? b : a));
  const low = scored.reduce((least, { mean, std }) => Math.min(least, mean - std), Infinity);
  const [min, max] = [Math.max(floorUnder(best.mean), low), best.mean + best.std];
  const room = 0.06 * (max - min) || 0.01;
  return { min: min - room, max: max + room };
}

/**
 * One grid of a search, as if it were all. An axis with a single value goes last, where it takes no room.
 * @param {Found} found
 * @param {number} at
 * @returns {Found}
 */
export function oneGrid(found, at) {
  if (found.grids.length === 1) return found;
  const axes = found.grids[at].toSorted((a, b) => Number(variesAlong(b)) - Number(variesAlong(a)));
  const settings = Array.from(found.means, (_, candidate) => paramsAt(found, candidate)).map((params) =>
    isInGrid(axes, params) ? params : undefined,
  );
  return {
    ...found,
    axes,
    places: placesIn(axes, settings),
    order: found.order.filter((candidate) => settings[candidate]),
  };
}

/**
 * The first two parameters span the plane, and where candidates coincide there the best stands for them all. With one
 * parameter the score itself goes up.
 * @param {Found} found
 * @param {Found[]} beside Searches that it shares a scale with.
 */
export function layOut(found, beside) {
  const searches = [found, ...beside];
  const { order, means, places } = found;
  const heights = places.length === 1 ? heightsOf(searches) : null;
  /** @type {(score: number, floor: number) => number} */
  const heightOf = (score, floor) => (Number.isNaN(score) ? floor : Math.max(score, floor));
  /** @type {(candidate: number) => Cell} */
  const cellOf = (candidate) => ({
    candidate,
    x: places[0]?.[candidate] ?? 0,
    y: heights ? heightOf(means[candidate], heights.min) : (places[1]?.[candidate] ?? 0),
  });
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  for (const cell of Array.from(order, cellOf)) {
    const place = `${cell.x} ${cell.y}`;
    if (!cells.has(place)) cells.set(place, cell);
  }
  return { found, searches, heights, cellOf, cells: [...cells.values()] };
}

/**
 * Under the dots of one parameter: the band within a standard error of the best, each score's spread, and their line.
 * @param {CanvasRenderingContext2D} context
 * @param {import("../../../drawing/canvas-chart.js").CanvasChart} chart
 * @param {Layout} layout
 */
export function drawProfile(context, { theme, pixels: { x, y, area } }, { found, cells }) {
  const { means, stds, verdict, axes } = found;
  if (verdict) {
    const [top, bottom] = [0, verdict.standardError].map((drop) => y(means[verdict.best] - drop));
    context.fillStyle = faded(GOLD, 0.16);
    context.fillRect(area.left, top, area.width, bottom - top);
  }
  const scored = cells.filter(({ candidate }) => Number.isFinite(means[candidate])).sort((a, b) => a.x - b.x);
  const bars = scored.map(
    (cell) => `M${x(cell.x)} ${y(cell.y - stds[cell.candidate])}V${y(cell.y + stds[cell.candidate])}`,
  );
  Object.assign(context, { strokeStyle: theme.edge, lineWidth: 1.5 }).stroke(new Path2D(bars.join("")));
  if (!axes[0].range) return;
  context.strokeStyle = theme.accent;
  context.stroke(new Path2D(`M${scored.map((cell) => `${x(cell.x)} ${y(cell.y)}`).join("L")}`));
}

/**
 * A list has a slot for each value, and a distribution an ordinary axis.
 * @param {Theme} theme
 * @param {Axis} [along]
 */
export function scaleOf(theme, along) {
  const { name = "", values = [""], range, log } = along ?? {};
  if (!values && range) {
    const [low, high] = range;
    const room = log ? (high / low) ** 0.03 : 0.03 * (high - low);
    const [min, max] = log ? [low / room, high * room] : [low - room, high + room];
    return axis(theme, { title: name, min, max, log });
  }
  const slots = /** @type {unknown[]} */ (values);
  const labels = slots.map((value) =>
    typeof value === "number"
      ? formatNumber(value, slots.length > 20 || !log ? 3 : 2)
      : shorten(valueName(value), 10),
  );
  const plain = axis(theme, { title: name, min: -0.5, max: slots.length - 0.5, grid: false });
  const stride = Math.ceil(slots.length / 20);
  return {
    ...plain,
    border: { display: false },
    grid: { display: false, tickLength: 4 },
    ticks: {
      ...plain.ticks,
      maxTicksLimit: 20,
      autoSkipPadding: 4,
      callback: (/** @type {number} */ at) => labels[at],
    },
    afterBuildTicks: (/** @type {any} */ scale) => {
      scale.ticks = [...slots.keys()].filter((value) => value % stride === 0).map((value) => ({ value }));
    },
    afterFit: (/** @type {any} */ scale) => {
      const { width } = scale;
      plain.afterFit(scale);
      if (!scale.isHorizontal()) scale.width = along ? Math.max(width, scale.width) : 0;
    },
  };
}

/**
 * Three digits, and no zero before the point.
 * @param {number} score
 * @param {number} best
 */
export function cellText(score, best) {
  if (Number.isNaN(score)) return "×";
  return Math.abs(score) > 1
    ? formatTick(Number(score.toPrecision(3)))
    : formatBeside(score, best).replace(/^(-?)0\./, "$1.");
}
