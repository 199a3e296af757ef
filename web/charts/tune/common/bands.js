// Curves of scores over folds, each in a band of one standard deviation.
import { band } from "../../../drawing/axes.js";
import { faded } from "../../../drawing/theme.js";
import { outerFolds } from "../../../state/fold-kinds.js";
import { floorUnder } from "./score-scale.js";
import { experimentOf } from "./search-chart.js";

/**
 * @import { Trace, TraceChart } from "../../../drawing/trace-chart.js"
 * @typedef {Omit<Trace, "curves"> & Omit<Awaited<ReturnType<typeof import("../../../engine/worker/curves.js").scoreCurves>>, "result">} Data
 */

const BAND = 0.16;

/** @type {(curve: Data["curves"][number], side: number) => number[]} */
const edgeOf = ({ ys, spreads }, side) => ys.map((y, i) => y + side * spreads[i]);

/**
 * @template {new (...none: any[]) => TraceChart<any>} Chart
 * @param {Chart} Base
 */
export const withBands = (Base) =>
  class extends Base {
    static sharesScale = true;

    /** @returns {import("../../../state/controller.js").Options} */
    request() {
      const { cv, scoring } = experimentOf(this).search ?? {};
      const folds = cv && this.#replacesFolds ? outerFolds(cv, experimentOf(this).data) : cv;
      return { cv: folds, scoring, ...super.request() };
    }

    /** Training scores have no closed form, so leave-one-out would take a fit for every row at every point. */
    get #replacesFolds() {
      const { search, data } = experimentOf(this);
      return search?.cv.type === "LeaveOneOut" && data.group === undefined;
    }

    /** The validation rows give one score, which has no spread. */
    get #hasFolds() {
      return experimentOf(this).search?.cv.nSplits !== 1;
    }

    get whose() {
      return { ...super.whose, usesFolds: true };
    }

    /** No score passes 1, though a band may. */
    heights(/** @type {Data} */ data) {
      /** @type {Data[]} */
      const all = [data, ...this.beside.filter(({ up }) => up === data.up)];
      const ends = (/** @type {number} */ side) =>
        all.flatMap(({ curves }) => curves.flatMap((curve) => edgeOf(curve, side))).filter(Number.isFinite);
      const [low, high] = [Math.min(...ends(-1)), Math.max(...ends(1))];
      const floor = floorUnder(
        Math.max(...all.flatMap(({ curves }) => curves[1].ys).filter(Number.isFinite)),
      );
      return {
        ...(low < floor ? { min: floor } : { suggestedMin: low }),
        ...(high > 1 ? { max: 1 } : { suggestedMax: high }),
      };
    }

    plot(/** @type {Data} */ data) {
      const plot = super.plot(data);
      const bands = data.curves.flatMap((curve, c) =>
        band(data.xs, [edgeOf(curve, 1), edgeOf(curve, -1)], faded(this.colourOf(curve.name, c), BAND)),
      );
      return { ...plot, datasets: [...plot.datasets, ...bands] };
    }

    legend(/** @type {Data} */ data) {
      const spread = {
        label: `± SD over ${this.#replacesFolds ? "five shuffled " : ""}folds`,
        fill: faded(this.theme.accent, BAND),
      };
      return [...super.legend(data), ...(this.#hasFolds ? [spread] : [])];
    }

    footer(/** @type {Data} */ { warnings }) {
      return this.advice(warnings);
    }

    table(/** @type {Data} */ data) {
      const spreads = data.curves.map(({ name, spreads: ys }) => ({ name: `${name} SD`, ys }));
      return super.table({ ...data, curves: [...data.curves, ...(this.#hasFolds ? spreads : [])] });
    }
  };
