// A Gaussian process's marginal likelihood over two parameters, as a contour map with the fit on it.
import { html, nothing } from "lit";
import { axis } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { mix } from "../../drawing/theme.js";
import { formatNumber } from "../../shared/format.js";
import { clamp } from "../../shared/numbers.js";
import { labelOf } from "../../state/labels.js";
import { select } from "../../ui/fields.js";

/** @typedef {Awaited<ReturnType<typeof import("./likelihood.task.js").default>>} Data */

/** The contours that the legend names, by how far they lie below the peak. */
const NAMED_DROPS = [1, 8, 64];

/** @extends {CanvasChart<Data>} */
export default class Likelihood extends CanvasChart {
  static title = "Log marginal likelihood";
  static slow = true;

  /** @type {{ chosen?: string[], output?: number }} */
  #choices = {};

  request() {
    return { ...super.request(), ...this.#choices };
  }

  detail(/** @type {Data} */ { atFit }) {
    return Number.isNaN(atFit) ? "" : formatNumber(atFit, 4);
  }

  /** @param {number} index @param {Data} data */
  #shade(index, { bands }) {
    return mix(this.theme.background, this.theme.accent, 0.06 + 0.7 * (index / (bands.length - 1)) ** 1.5);
  }

  legend(/** @type {Data} */ data) {
    return NAMED_DROPS.map((drop, i) => ({
      label: i === 0 ? `within ${drop} of the highest` : `within ${drop}`,
      fill: this.#shade(
        data.bands.findIndex((band) => band.drop === drop),
        data,
      ),
    }));
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ { across, up, atFit, isOptimised }) {
    const { theme } = this;
    const [x, y] = [across, up].map(({ key, min, max, log }) =>
      axis(theme, { title: labelOf(key), min, max, log, grid: false }),
    );
    const mark = {
      data: [{ x: across.value, y: clamp(up.value, up.min, up.max) }],
      pointRadius: 6,
      pointHoverRadius: 7,
      pointHitRadius: 12,
      borderWidth: 2,
      backgroundColor: theme.text,
      borderColor: theme.background,
    };
    return {
      datasets: [mark],
      scales: { x, y },
      tooltip: () => [
        `${isOptimised ? "The optimiser's result" : "As set"}: ${formatNumber(atFit, 4)}`,
        ...[across, up].map(({ key, value }) => `${labelOf(key)}: ${formatNumber(value)}`),
      ],
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, data) {
    const { left, bottom, width, height } = this.pixels.area;
    Object.assign(context, { strokeStyle: this.theme.background, lineWidth: 0.5 });
    for (const [index, { rings }] of data.bands.entries()) {
      context.beginPath();
      for (const ring of rings) {
        for (let i = 0; i < ring.length; i += 2)
          context[i === 0 ? "moveTo" : "lineTo"](left + width * ring[i], bottom - height * ring[i + 1]);
      }
      context.fillStyle = this.#shade(index, data);
      context.fill("evenodd");
      context.stroke();
    }
  }

  /** @param {{ chosen?: string[], output?: number }} change */
  #choose(change) {
    this.#choices = { ...this.#choices, ...change };
    this.controller.refresh();
  }

  menu(/** @type {Data} */ { classes, output }) {
    if (classes.length === 0 || this.options.output !== undefined) return nothing;
    const options = classes.map((label, o) => /** @type {const} */ ([o, `${label} against the rest`]));
    return select(`${this.name}: of which class`, options, output, (o) => this.#choose({ output: o }));
  }

  footer(/** @type {Data} */ { keys, across, up, isOptimised }) {
    const shown = [across.key, up.key];
    const options = keys.map((key) => /** @type {const} */ ([key, labelOf(key)]));
    // Choosing the other axis's parameter swaps the two.
    const menus = ["across", "up"].map((way, i) =>
      select(`${this.name}: which parameter ${way}`, options, shown[i], (key) =>
        this.#choose({ chosen: key === shown[1 - i] ? shown.toReversed() : shown.with(i, key) }),
      ),
    );
    const hasOthers = keys.length > 2;
    return html`<p class="help">The dot is ${isOptimised ? "the optimiser's result" : "the present setting"}.
      ${hasOthers ? "The other parameters stay as they are there." : nothing}</p>
      ${hasOthers && !this.options.axes ? html`<div class="row">${menus}</div>` : nothing}`;
  }

  table(/** @type {Data} */ { across, up, values }) {
    const side = across.values.length;
    return {
      columns: [labelOf(across.key), labelOf(up.key), Likelihood.title],
      rows: Array.from(values, (value, at) => [
        across.values[at % side],
        up.values[Math.floor(at / side)],
        Number.isNaN(value) ? null : value,
      ]),
    };
  }
}
