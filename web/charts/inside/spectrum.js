// The Gram matrix's eigenvalues. Kernel ridge keeps the directions whose eigenvalue is above alpha.
import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { axis, DASH, line } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { formatNumber } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./spectrum.task.js").default>} Data */

/** The axis spans this many powers of ten. Much further down, an eigenvalue is only rounding. */
const DECADES = 9;

/** @extends {CanvasChart<Data>} */
export default class Spectrum extends CanvasChart {
  static title = "Eigenvalues";

  detail(/** @type {Data} */ { degreesOfFreedom, note }) {
    const freedom =
      degreesOfFreedom !== null && `${formatNumber(degreesOfFreedom)} effective degrees of freedom`;
    return [note, freedom].filter(Boolean).join(" · ");
  }

  /**
   * It holds still as gamma moves, since a kernel that is at most 1 has no eigenvalue above the number of rows.
   * @param {Data} data
   */
  #range({ eigenvalues }) {
    const top = Math.ceil(Math.log10(Math.max(eigenvalues[0], eigenvalues.length)));
    return { min: 10 ** (top - DECADES), max: 10 ** top };
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const { eigenvalues, alpha } = data;
    const { theme } = this;
    const { min, max } = this.#range(data);
    // A logarithmic axis has no place for zero, so the line leaves by the bottom.
    const points = Array.from(eigenvalues, (value, i) => ({ x: i + 1, y: Math.max(value, min / 100) }));
    const level = alpha ? [1, points.length].map((x) => ({ x, y: alpha })) : [];
    const up = axis(theme, { title: "Eigenvalue", min, max, log: true });
    up.ticks.callback = (value) =>
      value < 0.01 || value > 1000 ? value.toExponential().replace("+", "") : formatNumber(value);
    return {
      datasets: [
        line(points, theme.accent, { pointRadius: points.length < 40 ? 2 : 0 }),
        line(level, theme.muted, { borderDash: DASH, borderWidth: 1.25, pointHitRadius: 0 }),
      ],
      scales: {
        x: axis(theme, { title: "Rank", min: 1, max: points.length, grid: false }),
        y: up,
      },
      tooltip: ({ dataIndex }) => `Eigenvalue ${dataIndex + 1}: ${formatNumber(eigenvalues[dataIndex])}`,
    };
  }

  legend(/** @type {Data} */ { alpha }) {
    const { accent, muted } = this.theme;
    return alpha
      ? [
          { label: "eigenvalue λ", line: accent },
          { label: "alpha", line: muted, dash: DASH },
        ]
      : [];
  }

  footer(/** @type {Data} */ data) {
    const { eigenvalues, alpha } = data;
    const negative = eigenvalues.filter((value) => value < -this.#range(data).min).length;
    const meaning =
      alpha === null
        ? "The faster they fall, the fewer shapes the kernel can easily fit."
        : "The fit keeps a share λ / (λ + alpha) of each direction. The shares add up to the degrees of freedom.";
    const doubt = `${counted(negative, "eigenvalue")} below zero, and not drawn: this kernel is not a dot product in any space.`;
    return html`<p class="help">${meaning}</p>${negative > 0 ? html`<p class="warning">${doubt}</p>` : nothing}`;
  }

  table(/** @type {Data} */ { eigenvalues }) {
    return { columns: ["Rank", "Eigenvalue"], rows: Array.from(eigenvalues, (value, i) => [i + 1, value]) };
  }
}
