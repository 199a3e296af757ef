// The training and cross-validated scores along one parameter, with the others as they are set.
import { resolveKey } from "../../../js/inspect/index.js";
import { SweepChart } from "../../drawing/sweep-chart.js";
import { axesOf, paramsAt } from "../../engine/tuning.js";
import { withBands } from "./common/bands.js";
import { experimentOf, SEARCH_KEYS } from "./common/search-chart.js";

/** The curve passes through every searched value, up to this many. Of more, it passes through the winner's. */
const MOST_VALUES = 25;

export default class ValidationCurve extends withBands(SweepChart) {
  static title = "Validation curve";

  /** @type {import("../../catalog/tasks.js").Watch<"search"> | undefined} */
  #search;

  attach() {
    const options = () => (this.#needsWinner ? { variant: this.options.variant } : null);
    this.#search = this.watch({ compute: "search", needs: SEARCH_KEYS, slow: true, options }, () => {
      if (this.#search?.current) this.controller.refresh();
    });
    super.attach();
  }

  /** Unless told otherwise it runs along a searched parameter. */
  get #along() {
    const axes = axesOf(experimentOf(this));
    const wanted = this.options.param
      ? [this.options.param]
      : [this.controller.view.sweep, ...axes.map(({ key }) => key)];
    const [chosen] = wanted.flatMap((one) =>
      this.choices.filter(({ key, name }) => one === key || one === name),
    );
    return { param: chosen?.key, axis: axes.find(({ key }) => key === chosen?.key) };
  }

  get #needsWinner() {
    const { axis } = this.#along;
    return axis !== undefined && (axis.values?.length ?? Infinity) > MOST_VALUES;
  }

  /**
   * The searched range, as far as the curve's axis can show it, and the values to pass through.
   * @param {import("../../engine/tuning.js").Axis} axis
   */
  #span({ key, values, range }) {
    const found = this.#search?.current ? this.#search.data : undefined;
    const winner = found?.verdict ? [paramsAt(found, found.verdict.chosen)[key]] : [];
    const { log } = resolveKey(experimentOf(this).steps, key).param.slider ?? {};
    const drawable = (/** @type {any[]} */ all) =>
      all.filter((value) => typeof value === "number" && (!log || value > 0));
    const ends = drawable(values ?? range ?? []);
    const [min, max] = [Math.min(...ends), Math.max(...ends)];
    return { ...(max > min && { min, max }), through: drawable(this.#needsWinner ? winner : (values ?? [])) };
  }

  /** @returns {import("../../catalog/tasks.js").Request<"validation-curve">} */
  request() {
    const { param, axis } = this.#along;
    return { param, ...(axis && this.#span(axis)), ...super.request() };
  }
}
