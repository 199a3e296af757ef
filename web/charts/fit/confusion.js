import { CanvasChart } from "../../drawing/canvas-chart.js";
import { heatMap, writeCells } from "../../drawing/heat-map.js";
import { mix } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";

/** @typedef {Omit<ReturnType<typeof import("./confusion.task.js").default>, "part"> & { part: string }} Counts */

/** @param {number} total A count of rows, or their weight. */
const amount = (total) => (Number.isInteger(total) ? String(total) : formatNumber(total));

/**
 * @template {Counts} [Data=Counts]
 * @extends {CanvasChart<Data>}
 */
export default class Confusion extends CanvasChart {
  static title = "Confusion";
  static settings = ["threshold", "epoch"];

  /** @param {number} share */
  #colour(share) {
    return mix(this.theme.panel, this.theme.accent, 0.85 * share);
  }

  detail(/** @type {Data} */ { counts, isWeighted }) {
    const wrong = sum(counts.flatMap((row, i) => row.with(i, 0)));
    const all = sum(counts.flat());
    return isWeighted ? `${Math.round((100 * wrong) / all)}% of weight wrong` : `${wrong} of ${all} wrong`;
  }

  legend(/** @type {Data} */ { part }) {
    return [{ from: `${part}: 0`, ramp: [this.#colour(0), this.#colour(1)], label: "100%" }];
  }

  plot(/** @type {Data} */ { counts, labels }) {
    const plot = heatMap(this.theme, {
      cells: counts.flatMap((row, y) => {
        const size = sum(row) || 1;
        return row.map((count, x) => ({ x, y, text: amount(count), colour: this.#colour(count / size) }));
      }),
      x: { labels, title: "Predicted", longest: 9 },
      y: { labels, title: "Actual", longest: 9 },
      tooltip: ({ x, y, text }) => `${labels[y]} predicted as ${labels[x]}: ${text}`,
    });
    return { ...plot, layoutKey: JSON.stringify(labels) };
  }

  /** @param {CanvasRenderingContext2D} context */
  over(context) {
    writeCells(context, this);
  }

  table(/** @type {Data} */ { counts, labels }) {
    return {
      columns: ["Actual", ...labels.map((label) => `Predicted ${label}`)],
      rows: counts.map((row, i) => [labels[i], ...row]),
    };
  }
}
