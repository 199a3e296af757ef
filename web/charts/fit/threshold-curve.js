// What each threshold scores or costs on the folds of the training rows.
import { axis, line, pointsOf } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { partColour } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./threshold-curve.task.js").default>} Data */

/** @extends {CanvasChart<Data>} */
export default class ThresholdCurve extends CanvasChart {
  static title = "Choosing the threshold";
  static settings = ["epoch"];

  detail(/** @type {Data} */ { best }) {
    return `best at ${formatNumber(best.x)}`;
  }

  legend() {
    return [{ label: "mean over five folds of the training rows", line: partColour(this.theme, "train") }];
  }

  plot(/** @type {Data} */ { across, up, thresholds, heights, best }) {
    const { theme } = this;
    const [min, max] = [thresholds[0], thresholds[thresholds.length - 1]];
    return {
      datasets: [
        line([best], theme.accent, { pointRadius: 5, clip: false }),
        line(pointsOf(thresholds, heights), partColour(theme, "train")),
      ],
      scales: {
        x: axis(theme, { title: across, ...(min < max && { min, max }) }),
        y: axis(theme, { title: up }),
      },
      tooltip: (/** @type {any} */ { raw }) => [
        `Threshold: ${formatNumber(raw.x)}`,
        `${up}: ${formatNumber(raw.y)}`,
      ],
    };
  }

  table(/** @type {Data} */ { up, thresholds, heights }) {
    return { columns: ["Threshold", up], rows: Array.from(thresholds, (at, i) => [at, heights[i]]) };
  }
}
