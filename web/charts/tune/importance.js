// How much each searched parameter matters, as bars.
import { html, nothing } from "lit";
import { axis, categoryAxis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { formatPercent } from "../../shared/format.js";
import { importances } from "./common/importance.js";
import { SEARCH_KEYS } from "./common/search-chart.js";

/** @import { Found } from "../../engine/tuning.js" */

/** @extends {CanvasChart<Found>} */
export default class Importance extends CanvasChart {
  static title = "What matters";
  /** @readonly */
  static compute = "search";
  static needs = SEARCH_KEYS;
  static slow = true;

  detail(/** @type {Found} */ { verdict, rounds }) {
    return `each parameter on its own${rounds ? ", in the first round" : ""}${verdict ? "" : ", so far"}`;
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Found} */ found) {
    const { theme } = this;
    const bars = importances(found);
    const y = categoryAxis(theme, { labels: bars.map(({ name }) => name), all: true });
    return {
      type: "bar",
      labels: y.labels,
      datasets: [
        { data: bars.map(({ share }) => 100 * share), backgroundColor: theme.accent, maxBarThickness: 24 },
      ],
      scales: { x: axis(theme, { title: "Share of the ranking explained (%)", min: 0, max: 100 }), y },
      options: { indexAxis: "y" },
      tooltip: ({ dataIndex }) => `${bars[dataIndex].name}: ${formatPercent(bars[dataIndex].share)}`,
    };
  }

  footer(/** @type {Found} */ found) {
    if (!found.verdict) return nothing;
    const words =
      importances(found).length > 0
        ? "This holds for the ranges searched. The rest is parameters acting together, and chance."
        : "The settings do not differ in score, so none of these matters here.";
    return html`<p class="help">${words}</p>`;
  }

  table(/** @type {Found} */ found) {
    return {
      columns: ["Parameter", "Share explained"],
      rows: importances(found).map(({ name, share }) => [name, share]),
    };
  }
}
