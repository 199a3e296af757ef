// Axes and lines in the page's style, as Chart.js options.

import { formatTick } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";
import { cutMiddle, shortenApart } from "./names.js";

/** @import { Theme } from "./theme.js" */

/** Fixed, so that a plot holds still while its tick labels change, and its area is known before it is drawn. */
export const GUTTER = Object.freeze({ left: 52, bottom: 40, top: 6, right: 14 });

/** In pixels, for the font of an axis's title. */
const CHARACTER_WIDTH = 6;

/** How many characters fit along an axis. @param {any} context Chart.js's. */
const titleRoom = ({ chart, scale }) =>
  Math.floor(
    (scale.isHorizontal() ? chart.width - GUTTER.left : chart.height - GUTTER.bottom) / CHARACTER_WIDTH,
  );

/**
 * @param {Theme} theme
 * @param {string} [title]
 */
const common = (theme, title = "") => ({
  title: {
    display: Boolean(title),
    text: (/** @type {unknown} */ context) => cutMiddle(title, titleRoom(context)),
    color: theme.muted,
    padding: 0,
  },
  border: { color: theme.edge },
});

/**
 * Round values about 50 pixels apart. Chart.js's own choice can leave a short axis with a single one.
 * @param {{ min: number, max: number }} range
 * @param {number} length In pixels.
 */
function roundTicks({ min, max }, length) {
  const least = (max - min) / clamp(length / 45, 4, 8);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10);
  const first = Math.ceil(min / step);
  const count = Math.floor(max / step) - first + 1;
  return Array.from({ length: count }, (_, i) => ({ value: Number(((first + i) * step).toPrecision(12)) }));
}

/**
 * @param {Theme} theme
 * @param {{ title: string, min?: number, max?: number, log?: boolean, grid?: boolean, suggestedMin?: number,
 *   suggestedMax?: number }} options The suggested ends are widened to round numbers.
 */
export const axis = (theme, { title, min, max, log = false, grid = true, ...suggested }) => ({
  ...common(theme, title),
  type: log ? "logarithmic" : "linear",
  min,
  max,
  ...suggested,
  grid: { drawOnChartArea: grid, color: theme.line, tickColor: theme.edge, tickLength: 4 },
  ticks: {
    color: theme.muted,
    font: { size: 11 },
    maxRotation: 0,
    maxTicksLimit: log || (min !== undefined && max !== undefined) ? 12 : 7,
    autoSkipPadding: 8,
    includeBounds: false,
    callback: (/** @type {number} */ value) => formatTick(value),
  },
  afterBuildTicks: (/** @type {any} */ scale) => {
    const isFixed = min !== undefined && max !== undefined && !scale.options.ticks.stepSize;
    if (!log && isFixed) scale.ticks = roundTicks(scale, scale.isHorizontal() ? scale.width : scale.height);
    if (!log) return;
    const decades = scale.ticks.filter((/** @type {any} */ { value }) => /^1e/.test(value.toExponential()));
    if (decades.length > 1) scale.ticks = decades.map((/** @type {any} */ { value }) => ({ value }));
  },
  afterFit: (/** @type {any} */ scale) => {
    if (scale.isHorizontal())
      Object.assign(scale, { height: GUTTER.bottom, paddingLeft: 0, paddingRight: 0 });
    else Object.assign(scale, { width: GUTTER.left, paddingTop: 0, paddingBottom: 0 });
  },
});

/**
 * An axis of names. Points address them by index, since two names may be the same.
 * @param {Theme} theme
 * @param {{ labels: string[], title?: string, reverse?: boolean, longest?: number, all?: boolean }} options
 */
export function categoryAxis(theme, { labels, title, reverse = false, longest = 16, all = false }) {
  const names = shortenApart(labels, longest);
  return {
    ...common(theme, title),
    type: "category",
    labels: labels.map((_, index) => String(index)),
    offset: true,
    reverse,
    grid: { display: false, tickLength: 4 },
    ticks: {
      color: theme.muted,
      font: { size: 11, lineHeight: 1 },
      autoSkip: !all,
      maxRotation: 90,
      callback: (/** @type {number} */ index) => names[index] ?? "",
    },
  };
}

/**
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 */
export const pointsOf = (xs, ys) => Array.from(xs, (x, i) => ({ x, y: ys[i] }));

/**
 * A dataset drawn as a line.
 * @param {{ x: number, y: number }[]} data
 * @param {string} colour
 * @param {Record<string, unknown>} [options]
 */
export const line = (data, colour, options) => ({
  data,
  showLine: true,
  borderColor: colour,
  backgroundColor: colour,
  borderWidth: 2,
  borderJoinStyle: "round",
  pointRadius: 0,
  pointHitRadius: 8,
  ...options,
});

/**
 * The two datasets that shade the space between two lines.
 * @param {ArrayLike<number>} xs
 * @param {[above: ArrayLike<number>, below: ArrayLike<number>]} edges
 * @param {string} colour
 */
export const band = (xs, edges, colour) =>
  edges.map((ys, side) => line(pointsOf(xs, ys), colour, bandEdge(side === 0)));

/** @param {boolean} isUpper The lower edge must be the next dataset. */
export const bandEdge = (isUpper) => ({ ...UNPOINTABLE, borderWidth: 0, fill: isUpper && "+1" });

/** For a line that has no tooltip. */
export const UNPOINTABLE = Object.freeze({ pointHitRadius: 0, pointHoverRadius: 0 });

export const DASH = [5, 4];
