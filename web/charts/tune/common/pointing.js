// Links the charts of one search: all show the candidate that any of them points at, and those that are chosen.
import { paramsAt } from "../../../engine/tuning.js";

/** @import { ChartElement } from "../../../drawing/chart-element.js" */

export class Pointing {
  #chart;
  /** @type {{ searchKey?: string, candidate?: number }} */
  #pointed = {};
  /** @type {{ searchKey?: string, candidates?: Set<number> }} */
  #chosen = {};

  /** @param {ChartElement} chart Its data are a search's. */
  constructor(chart) {
    this.#chart = chart;
  }

  /** Call when the chart attaches. */
  attach() {
    const chart = this.#chart;
    /** @type {(type: string, take: (detail: any) => void) => void} */
    const follow = (type, take) =>
      chart.listen(chart.controller, type, ({ detail }) => {
        if (detail.variant !== chart.options.variant) return;
        take(detail);
        chart.requestUpdate();
      });
    follow("preview", (detail) => (this.#pointed = detail));
    follow("choose-candidates", (detail) => (this.#chosen = detail));
  }

  /** The candidate under the pointer, or the keyboard's cursor. */
  get candidate() {
    const { searchKey, candidate } = this.#pointed;
    const found = this.#chart.data;
    return searchKey === found?.searchKey && found?.order.includes(candidate) ? candidate : undefined;
  }

  /** Undefined while all are shown. */
  get chosen() {
    return this.#chosen.searchKey === this.#chart.data?.searchKey ? this.#chosen.candidates : undefined;
  }

  /** @param {number} candidate */
  keeps(candidate) {
    return this.chosen?.has(candidate) ?? true;
  }

  /**
   * Has the previews show a candidate or, with none, the model as it is set.
   * @param {number | undefined} candidate
   */
  point(candidate) {
    if (candidate === this.#pointed.candidate) return;
    this.#tell("preview", {
      candidate,
      params: candidate === undefined ? undefined : paramsAt(this.#chart.data, candidate),
    });
  }

  /** @param {Set<number> | undefined} candidates */
  choose(candidates) {
    this.#tell("choose-candidates", { candidates });
  }

  /**
   * @param {string} type
   * @param {object} news
   */
  #tell(type, news) {
    const { controller, options, data } = this.#chart;
    controller.dispatchEvent(
      new CustomEvent(type, { detail: { variant: options.variant, searchKey: data?.searchKey, ...news } }),
    );
  }
}
