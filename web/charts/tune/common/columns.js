// The upright axes of parallel coordinates: one for each parameter that varies, and the score last.

import { variesAlong } from "../../../engine/tuning.js";
import { formatBeside, formatNumber, formatScore } from "../../../shared/format.js";
import { clamp } from "../../../shared/numbers.js";
import { valueName } from "../../../state/labels.js";
import { endsOf } from "./score-scale.js";
import { metricOf } from "./search-chart.js";

/**
 * @import { Axis, Found } from "../../../engine/tuning.js"
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {(candidate: number) => number} heightOf From 0 to 1, or `ABSENT`.
 * @property {{ height: number, label: string }[]} ticks
 */

/** Where a line passes an axis on which its candidate has no value. */
export const ABSENT = -0.09;
const MOST_TICKS = 8;
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/**
 * A list has a slot for each value, and a distribution an ordinary scale.
 * @param {Axis} axis
 */
function scaleOf({ values, range, log }) {
  if (values) {
    const heightAt = (/** @type {number} */ place) => (values.length > 1 ? place / (values.length - 1) : 0.5);
    const stride = Math.ceil(values.length / MOST_TICKS);
    const label = (/** @type {unknown} */ value) =>
      typeof value === "number" ? formatNumber(value, log ? 2 : 3) : valueName(value);
    const ticks = values.flatMap((value, at) =>
      at % stride === 0 ? { height: heightAt(at), label: label(value) } : [],
    );
    return { heightAt, ticks };
  }
  const [to, from] = log ? [Math.log, Math.exp] : [Number, Number];
  const [low, high] = /** @type {number[]} */ (range).map((end) => to(end));
  return {
    heightAt: (/** @type {number} */ value) => (to(value) - low) / (high - low),
    ticks: QUARTERS.map((height) => ({ height, label: formatNumber(from(low + height * (high - low)), 2) })),
  };
}

/**
 * @param {Found} found
 * @returns {Column}
 */
function scoreColumn(found) {
  const { low, high, worst } = endsOf(found.means);
  const labelAt = (/** @type {number} */ height) =>
    height === 1
      ? formatScore(high)
      : (height === 0 && worst < low ? "≤ " : "") + formatBeside(low + height * (high - low), high);
  return {
    name: metricOf(found),
    heightOf: (candidate) => clamp(1 - (high - found.means[candidate]) / (high - low || 1), 0, 1),
    ticks: (high > low ? QUARTERS : [1]).map((height) => ({ height, label: labelAt(height) })),
  };
}

/**
 * @param {Found} found
 * @returns {Column[]}
 */
export function columnsOf(found) {
  const { axes, places, order } = found;
  const ofParameters = axes.flatMap((axis, a) => {
    const { heightAt, ticks } = scaleOf(axis);
    const heightOf = (/** @type {number} */ candidate) =>
      Number.isNaN(places[a][candidate]) ? Number.NaN : heightAt(places[a][candidate]);
    return variesAlong(axis) ? { name: axis.name, heightOf, ticks } : [];
  });
  return [...ofParameters, scoreColumn(found)].map(({ name, heightOf, ticks }, at) => {
    const hasGap = order.some((candidate) => Number.isNaN(heightOf(candidate)));
    return {
      name,
      heightOf: (candidate) => (Number.isNaN(heightOf(candidate)) ? ABSENT : heightOf(candidate)),
      ticks: hasGap
        ? [{ height: ABSENT, label: at < ofParameters.length ? "not set" : "failed" }, ...ticks]
        : ticks,
    };
  });
}
