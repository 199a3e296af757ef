// A bar for each of the best features' F statistics. Those that are kept stand out.
import { axis, categoryAxis, GUTTER } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { formatCount, formatNumber } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./feature-scores.task.js").default>} Data */

/** In pixels: room for a bar's name. */
const BAR_WIDTH = 12;
/** A feature that parts the classes perfectly has no finite score, and is drawn this far above the rest. */
const HEADROOM = 1.2;
const PERFECT = 1e20;

/** @extends {CanvasChart<Data>} */
export default class FeatureScores extends CanvasChart {
  static title = "Feature scores";

  detail(/** @type {Data} */ { features, isLeak }) {
    const kept = features.filter(({ isKept }) => isKept).length;
    return `${formatCount(kept)} of ${formatCount(features.length)} kept${isLeak ? ", by all rows" : ""}`;
  }

  legend() {
    return [
      { label: "kept", fill: this.theme.accent },
      { label: "left out", fill: this.theme.edge },
    ];
  }

  plot(/** @type {Data} */ { features }) {
    const { theme } = this;
    const room = Math.floor((this.size.width - GUTTER.left - GUTTER.right) / BAR_WIDTH);
    const shown = features.slice(0, Math.max(room, 1));
    const title = shown.length < features.length ? `The best ${shown.length} features` : "Feature";
    const x = categoryAxis(theme, { labels: shown.map(({ name }) => name), title, longest: 14, all: true });
    const ceiling = HEADROOM * (features.find(({ score }) => score < PERFECT)?.score || 1);
    const bars = {
      data: shown.map(({ score }) => Math.min(score, ceiling)),
      backgroundColor: shown.map(({ isKept }) => (isKept ? theme.accent : theme.edge)),
      maxBarThickness: 48,
    };
    return {
      type: /** @type {const} */ ("bar"),
      labels: x.labels,
      datasets: [bars],
      scales: { x, y: axis(theme, { title: "F statistic" }) },
      tooltip: (/** @type {any} */ { dataIndex }) => {
        const { name, score, pvalue } = shown[dataIndex];
        return [
          name,
          `F: ${score < PERFECT ? formatNumber(score) : "infinite"}`,
          `p-value: ${formatNumber(pvalue)}`,
        ];
      },
    };
  }

  table(/** @type {Data} */ { features }) {
    return {
      columns: ["Feature", "F statistic", "p-value", "Kept"],
      rows: features.map(({ name, score, pvalue, isKept }) => [name, score, pvalue, isKept ? "yes" : "no"]),
    };
  }
}
