// Where a search's candidates go on a plane, and in what colour.
import { axis } from "../drawing/axes.js";
import { mix } from "../drawing/theme.js";
import { formatNumber, shorten } from "../runtime/format.js";
import { valueName } from "./search-chart.js";

/**
 * @import { Theme } from "../drawing/theme.js"
 * @import { Axis, Found } from "../runtime/tuning.js"
 * @typedef {{ candidate: number, x: number, y: number }} Cell
 */

const SHADES = 256;

/**
 * The first two parameters span the plane. Where candidates coincide there, the best stands for them all.
 * @param {Found} found
 * @returns {Cell[]} The best first.
 */
export function cellsOf({ order, places: [xs, ys] }) {
  /** @type {Map<string, Cell>} */
  const cells = new Map();
  for (const candidate of order) {
    const [x, y] = [xs?.[candidate] ?? 0, ys?.[candidate] ?? 0];
    if (!cells.has(`${x} ${y}`)) cells.set(`${x} ${y}`, { candidate, x, y });
  }
  return [...cells.values()];
}

/**
 * Colours for the scores so far. The contest is among the best, so the colour rises steeply near the top, and the
 * worst fifth, which can be as far below as they like, share the palest.
 * @param {Theme} theme
 * @param {Found} found
 */
export function colourScale(theme, { order, means }) {
  const scores = Array.from(order, (i) => means[i]).filter(Number.isFinite);
  const [high = 0, worst = 0] = [scores[0], scores.at(-1)];
  const fifth = scores[Math.floor(0.8 * scores.length)];
  const low = fifth < high ? fifth : worst;
  const shades = Array.from({ length: SHADES + 1 }, (_, i) => {
    const share = i / SHADES;
    return mix(theme.background, theme.accent, 0.08 + 0.87 * (0.25 * share + 0.75 * share ** 5));
  });
  return {
    low,
    high,
    isCut: worst < low,
    ramp: shades.filter((_, i) => i % 16 === 0),
    colourOf: (/** @type {number} */ score) =>
      shades[Math.round(SHADES * (high > low ? Math.max(0, Math.min(1, (score - low) / (high - low))) : 1))],
  };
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
