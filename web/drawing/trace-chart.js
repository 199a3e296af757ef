// Curves against one setting, with a rule at its present value. Pressing or dragging on the chart changes it.

import { formatNumber } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";
import { axis, line, pointsOf } from "./axes.js";
import { CanvasChart } from "./canvas-chart.js";
import { drawRule, writeWithHalo } from "./strokes.js";
import { partColour } from "./theme.js";

/**
 * @typedef {object} Trace
 * @property {number[]} xs
 * @property {{ name: string, ys: number[] }[]} curves Shorter than `xs` while they are being worked out.
 * @property {string} across
 * @property {string} up
 * @property {boolean} log Whether `xs` are spaced by their logarithm.
 */

/** @type {(trace: Trace, x: number) => number} */
const onTrace = ({ xs }, x) => clamp(x, xs[0], xs[xs.length - 1]);

/**
 * The ends of a trace are rounded to three digits.
 * @type {(trace: Trace, x: number) => boolean}
 */
const isOffTrace = (trace, x) => formatNumber(onTrace(trace, x)) !== formatNumber(x);

/**
 * @template {Trace} [Data=Trace]
 * @extends {CanvasChart<Data>}
 */
export class TraceChart extends CanvasChart {
  /** @returns {unknown} The setting's value. */
  position(/** @type {Data} */ _data) {
    return undefined;
  }

  /** Changes the setting. */
  move(/** @type {number} */ _x, /** @type {Data} */ _data) {}

  colourOf(/** @type {string} */ name, /** @type {number} */ _index) {
    return partColour(this.theme, name);
  }

  /** @returns {{ min?: number, max?: number, suggestedMin?: number, suggestedMax?: number }} */
  heights(/** @type {Data} */ _data) {
    return { min: 0 };
  }

  paintKey() {
    return [this.data && this.position(this.data)];
  }

  plotKey(/** @type {Data} */ data) {
    return [data];
  }

  /** @returns {import("./legend.js").LegendEntry[]} */
  legend(/** @type {Data} */ { curves }) {
    return curves.map(({ name }, i) => ({ label: name, line: this.colourOf(name, i) }));
  }

  /** @returns {import("./canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const { xs, curves, across, up, log } = data;
    const { theme } = this;
    return {
      datasets: curves.map(({ name, ys }, i) =>
        line(pointsOf(xs.slice(0, ys.length), ys), this.colourOf(name, i)),
      ),
      scales: {
        x: axis(theme, { title: across, min: xs[0], max: xs.at(-1), log, grid: false }),
        y: axis(theme, { title: up, ...this.heights(data) }),
      },
      tooltip: ({ datasetIndex, raw }) => [
        `${across}: ${formatNumber(raw.x)}`,
        `${curves[datasetIndex].name}: ${formatNumber(raw.y)}`,
      ],
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    this.canvas.classList.add("draggable");
    const value = this.position(data);
    if (typeof value !== "number") return;
    const { x, area } = this.pixels;
    const nearest = onTrace(data, value);
    const at = x(nearest);
    context.fillStyle = this.theme.text;
    if (!isOffTrace(data, value)) {
      drawRule(context, [at, area.top, at, area.bottom], this.theme.text);
      context.fill(new Path2D(`M${at} ${area.top + 2}l5 -7h-10z`));
      return;
    }
    // A rule at the end of the axis would claim a value that the setting does not have.
    const isAbove = value > nearest;
    const words = isAbove ? `in use: ${formatNumber(value)} →` : `← in use: ${formatNumber(value)}`;
    Object.assign(context, { font: `12px ${this.theme.font}`, textAlign: isAbove ? "right" : "left" });
    writeWithHalo(context, this.theme.background, words, at + (isAbove ? -4 : 4), area.bottom - 6);
  }

  /** @type {CanvasChart["pointer"]} */
  pointer(_event, at) {
    const { data } = this;
    if (data && at.isDrag) this.move(onTrace(data, at.x), data);
  }

  table(/** @type {Data} */ { xs, curves, across }) {
    return {
      columns: [across, ...curves.map(({ name }) => name)],
      rows: xs.map((x, i) => [x, ...curves.map(({ ys }) => ys[i] ?? null)]),
    };
  }
}
