import { axis, categoryAxis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { formatNumber, formatPercent } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";

/** @typedef {ReturnType<typeof import("./component-shares.task.js").default>} Data */

const MOST_BARS = 64;

/** @extends {CanvasChart<Data>} */
export default class ComponentShares extends CanvasChart {
  static title = "Variance in feature space";

  detail(/** @type {Data} */ { shares }) {
    return `${formatPercent(sum(shares))} is kept`;
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { shares, eigenvalues }) {
    const { theme } = this;
    const percents = shares.slice(0, MOST_BARS).map((share) => 100 * share);
    const x = categoryAxis(theme, { labels: percents.map((_, k) => String(k + 1)), title: "Component" });
    return {
      type: "bar",
      labels: x.labels,
      datasets: [{ data: percents, backgroundColor: theme.accent, maxBarThickness: 64 }],
      scales: { x, y: axis(theme, { title: "Share (%)", min: 0 }) },
      tooltip: ({ dataIndex: k }) =>
        `Component ${k + 1}: ${formatPercent(shares[k])}, eigenvalue ${formatNumber(eigenvalues[k])}`,
    };
  }

  table(/** @type {Data} */ { shares, eigenvalues }) {
    return {
      columns: ["Component", "Eigenvalue", "Share"],
      rows: shares.map((share, k) => [k + 1, eigenvalues[k], share]),
    };
  }
}
