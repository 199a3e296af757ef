// Kernel ridge's error on each training row when fitted on all the others, at every alpha.
import { html, nothing } from "lit";
import { drawMarkers } from "../../drawing/markers.js";
import { SweepChart } from "../../drawing/sweep-chart.js";
import { formatNumber, formatScore } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./leave-one-out.task.js").default>} Data */

/** Too little penalty can make the error as large as it likes. The axis ends at this many times that of the most. */
const TALLEST = 1.5;

export default class LeaveOneOut extends SweepChart {
  static title = "Leave-one-out error";
  static slow = false;

  detail(/** @type {Data} */ { note }) {
    return note;
  }

  colourOf(/** @type {string} */ _name, /** @type {number} */ index) {
    return index === 0 ? this.theme.accent : this.theme.muted;
  }

  heights(/** @type {Data} */ { curves: [{ ys }] }) {
    return { min: 0, max: TALLEST * Number(ys.at(-1)) || undefined };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    super.over(context, data);
    const { xs, curves, best } = data;
    const { theme, pixels } = this;
    const least = () => ({ x: pixels.x(xs[best]), y: pixels.y(curves[0].ys[best]), colour: theme.accent });
    drawMarkers(context, theme, Number(best >= 0), least);
  }

  footer(/** @type {Data} */ { xs, curves, best, key, warnings }) {
    const use = () =>
      this.controller.setParams({ [key]: xs[best] }, { variant: this.options.variant ?? null });
    const least = html`<div class="row controls">
      The least squared error is ${formatScore(curves[0].ys[best])}.
      <button @click=${use}>Use alpha ${formatNumber(xs[best] ?? Number.NaN)}</button>
    </div>`;
    return html`<p class="help">Exact, from one factorisation. The scaling is that of all the rows.</p>
      ${best >= 0 ? least : nothing}${this.advice(warnings)}`;
  }

  table(/** @type {Data} */ data) {
    return super.table({
      ...data,
      curves: [...data.curves, { name: "degrees of freedom", ys: data.degreesOfFreedom }],
    });
  }
}
