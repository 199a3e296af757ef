// The rows that prove a formula to be no kernel, marked on a chart of the model's points.

import { isFormula } from "../../js/inspect/index.js";
import { isOutdated } from "../engine/scheduler.js";
import { formatNumber } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";
import { writeWithHalo } from "./strokes.js";

const HALF_SIDE = 9;
/** More weights than this would hide the points. */
const MOST_LABELLED = 8;

/** @type {NonNullable<import("./legend.js").LegendEntry["draw"]>} */
const drawSwatch = (context, theme) =>
  Object.assign(context, { strokeStyle: theme.text, lineWidth: 2 }).strokeRect(2, -6, 12, 12);

export class Witness {
  #chart;
  /** @type {import("../catalog/tasks.js").Watch<"kernel-check"> | undefined} */
  #check;

  /** @param {import("./point-chart.js").PointChart} chart */
  constructor(chart) {
    this.#chart = chart;
  }

  #request() {
    const { variant, model, params } = this.#chart.options;
    const step = this.#chart.controller
      .variant(variant)
      .steps.findLastIndex(({ kernel }) => isFormula(kernel));
    return step < 0 || model === "best" ? null : { variant, params, step };
  }

  attach() {
    this.#check = this.#chart.watch({ compute: "kernel-check", options: () => this.#request() });
  }

  get found() {
    const check = this.#check;
    const verdict = check && this.#request() && !isOutdated(check) ? check.data?.verdict : null;
    return verdict && "witness" in verdict && verdict.symmetric ? verdict.witness : null;
  }

  /** @returns {import("./legend.js").LegendEntry[]} */
  get legend() {
    return this.found ? [{ label: "witness that it is no kernel", draw: drawSwatch }] : [];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("../engine/worker/points.js").Points} points
   */
  draw(context, { rows, xs, ys }) {
    const { found } = this;
    if (!found) return;
    const { theme, pixels } = this.#chart;
    const { left, right, top, bottom } = pixels.area;
    context.save();
    Object.assign(context, { font: `600 12px ${theme.font}`, fillStyle: theme.text, lineJoin: "round" });
    context.setLineDash([]);
    for (const [i, row] of found.rows.entries()) {
      const at = rows.indexOf(row);
      if (at < 0) continue;
      const [x, y] = [clamp(pixels.x(xs[at]), left, right), clamp(pixels.y(ys[at]), top, bottom)];
      const square = /** @type {const} */ ([x - HALF_SIDE, y - HALF_SIDE, 2 * HALF_SIDE, 2 * HALF_SIDE]);
      Object.assign(context, { strokeStyle: theme.background, lineWidth: 5 }).strokeRect(...square);
      if (found.rows.length <= MOST_LABELLED) {
        const side = x > right - 60 ? -1 : 1;
        const weight = formatNumber(found.weights[i], 2);
        context.textAlign = side > 0 ? "left" : "right";
        writeWithHalo(context, theme.background, weight, x + side * (HALF_SIDE + 4), y + 4);
      }
      Object.assign(context, { strokeStyle: theme.text, lineWidth: 2 }).strokeRect(...square);
    }
    context.restore();
  }
}
