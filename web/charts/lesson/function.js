// Formulas in x, with a slider for each of their other names. It needs no data and no model.
import { html } from "lit";
import { number } from "../../../js/inspect/index.js";
import { LinesChart } from "../../drawing/lines-chart.js";
import "../../ui/slider.js";
import styles from "./function.css";

/**
 * @typedef {ReturnType<typeof import("./function.task.js").default>} Data
 * @typedef {{ value: number, min: number, max: number, log: boolean, label: string }} Slider
 */

const ANY_NUMBER = number({ default: 1, help: "" });

/** @extends {LinesChart<Data>} */
export default class FunctionChart extends LinesChart {
  static title = "Graph";
  /** @type {import("../../state/controller.js").Needs} */
  static needs = [];
  static styles = [LinesChart.styles, styles];

  /** The axis only grows, since one that followed the curve would hide what a slider does. */
  #reach = [Infinity, -Infinity];

  /** Where the reader has put each slider. It is the view's, so that Reset undoes it. */
  get #moved() {
    return new Map(Object.entries(this.controller.view.moved ?? {}));
  }

  /** @param {string} name @returns {Slider} */
  #slider(name) {
    const given = this.options.sliders?.[name] ?? {};
    const own = typeof given === "number" ? { value: given } : given;
    const value = own.value ?? Math.min(Math.max(1, own.min ?? 1), own.max ?? Infinity);
    const size = 4 * (Math.abs(value) || 1);
    const usual = own.log ? { min: value / 10, max: value * 10 } : { min: value > 0 ? 0 : -size, max: size };
    return { label: name, log: false, ...usual, ...own, value: this.#moved.get(name) ?? value };
  }

  request() {
    const names = [...Object.keys(this.options.sliders ?? {}), ...this.#moved.keys()];
    return {
      ...super.request(),
      values: Object.fromEntries(names.map((name) => [name, this.#slider(name).value])),
    };
  }

  heights(/** @type {Data} */ { reach }) {
    if (this.#moved.size === 0) this.#reach = reach;
    this.#reach = [Math.min(this.#reach[0], reach[0]), Math.max(this.#reach[1], reach[1])];
    const [low, high] = this.#reach;
    const margin = 0.06 * (high - low) || 1;
    const [min, max] = this.options.ranges?.y ?? [low - margin, high + margin];
    return { min, max };
  }

  plot(/** @type {Data} */ data) {
    const plot = super.plot(data);
    const { min, max } = plot.scales.y;
    // A step from above the axis to below it crosses a pole, and is no part of the curve.
    const borderColor = (/** @type {any} */ { p0, p1 }) => {
      const ends = [p0.parsed.y, p1.parsed.y];
      return Math.min(...ends) < min && Math.max(...ends) > max ? "transparent" : undefined;
    };
    return { ...plot, datasets: plot.datasets.map((dataset) => ({ ...dataset, segment: { borderColor } })) };
  }

  footer(/** @type {Data} */ { used }) {
    const sliders = Object.keys(used).map((name) => {
      const { value, label, ...span } = this.#slider(name);
      const slide = (/** @type {CustomEvent} */ { detail }) => {
        this.controller.setView({ moved: { ...this.controller.view.moved, [name]: detail } });
      };
      return html`<ks-slider data-name=${name} .label=${label} .terse=${true} .value=${value} .span=${span} .rule=${ANY_NUMBER} @slide=${slide}></ks-slider>`;
    });
    return html`<div class="sliders">${sliders}</div>`;
  }
}
