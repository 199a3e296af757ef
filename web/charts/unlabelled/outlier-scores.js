import { html } from "lit";
import { axis, DASH, line } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { partColour } from "../../drawing/theme.js";

/** @typedef {ReturnType<typeof import("./outlier-scores.task.js").default>} Data */

/** @extends {CanvasChart<Data>} */
export default class OutlierScores extends CanvasChart {
  static title = "Decision values";

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { edges, parts }) {
    const { theme } = this;
    const outlines = parts.map(({ name, shares }) =>
      line(
        edges.flatMap((x, bin) => [bin - 1, bin].map((side) => ({ x, y: 100 * (shares[side] ?? 0) }))),
        partColour(theme, name),
      ),
    );
    const top = 110 * Math.max(...parts.flatMap(({ shares }) => shares));
    const boundary = line(
      [0, top].map((y) => ({ x: 0, y })),
      theme.text,
      { borderDash: DASH, borderWidth: 1.25 },
    );
    return {
      datasets: [...outlines, boundary],
      scales: {
        x: axis(theme, { title: "Decision value", min: edges[0], max: edges.at(-1), grid: false }),
        y: axis(theme, { title: "Rows (%)", min: 0, max: top }),
      },
    };
  }

  legend(/** @type {Data} */ { parts }) {
    return [
      ...parts.map(({ name }) => ({ label: name, line: partColour(this.theme, name) })),
      { label: "boundary", line: this.theme.text, dash: DASH },
    ];
  }

  footer() {
    return html`<p class="help">Rows left of the boundary are outliers. Training rows that lie on it fall to either side, so their share can exceed nu. If held-out rows are outliers far more often, the boundary is too tight.</p>`;
  }

  table(/** @type {Data} */ { edges, parts }) {
    return {
      columns: ["Above", "Up to", ...parts.map(({ name }) => `Share of ${name}`)],
      rows: edges.slice(1).map((edge, bin) => [edges[bin], edge, ...parts.map(({ shares }) => shares[bin])]),
    };
  }
}
