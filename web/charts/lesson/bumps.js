// A kernel regressor taken apart: each training row's weighted kernel, and their sum.
import { axis, line, pointsOf } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { faded } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./bumps.task.js").default>} Data */

/** @extends {CanvasChart<Data>} */
export default class Bumps extends CanvasChart {
  static title = "Weighted bumps";

  detail(/** @type {Data} */ { terms, count }) {
    return terms.length < count ? `the largest ${terms.length} of ${count}` : "one for each row";
  }

  legend() {
    const { accent, classColour } = this.theme;
    return [
      { label: "their sum", line: accent },
      { label: "positive weight", line: classColour(1) },
      { label: "negative weight", line: classColour(0) },
    ];
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { xs, across, sum, terms }) {
    const { theme } = this;
    const reach =
      1.05 * Math.max(...[{ ys: sum }, ...terms].map(({ ys }) => Math.max(...ys.map(Math.abs)))) || 1;
    return {
      datasets: [line(pointsOf(xs, sum), theme.accent, { borderWidth: 2.5 })],
      scales: {
        x: axis(theme, { title: across, min: xs[0], max: xs.at(-1), grid: false }),
        y: axis(theme, { title: "Contribution", min: -reach, max: reach, grid: false }),
      },
      tooltip: ({ raw }) => `Sum: ${formatNumber(raw.y)}`,
    };
  }

  /**
   * A hundred datasets would be slow to drag, so the bumps are drawn directly.
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, { xs, terms }) {
    const { x, y } = this.pixels;
    context.lineWidth = 1;
    for (const { weight, ys } of terms) {
      context.strokeStyle = faded(this.theme.classColour(Number(weight > 0)), 0.45);
      context.beginPath();
      for (const [i, value] of ys.entries()) context.lineTo(x(xs[i]), y(value));
      context.stroke();
    }
  }

  table(/** @type {Data} */ { xs, across, sum, terms }) {
    return {
      columns: [across, "Sum", ...terms.map(({ name }) => name)],
      rows: xs.map((x, i) => [x, sum[i], ...terms.map(({ ys }) => ys[i])]),
    };
  }
}
