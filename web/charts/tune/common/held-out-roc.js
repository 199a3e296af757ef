// What the two charts of ROC curves over a search's folds share.

import { line, pointsOf } from "../../../drawing/axes.js";
import { CanvasChart } from "../../../drawing/canvas-chart.js";
import { ROC_TITLES, unitSquare } from "../../../drawing/unit-square.js";
import { SEARCH_KEYS } from "./search-chart.js";

/**
 * @typedef {import("../../../catalog/tasks.js").Answer<"fold-roc">} Data
 * @typedef {{ name: string, heights: ArrayLike<number>, colour: string, style?: Record<string, unknown> }} Curve
 */

/** @extends {CanvasChart<Data>} */
export class HeldOutRoc extends CanvasChart {
  /** @readonly */
  static compute = "fold-roc";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @returns {Curve[]} The first is drawn on top. */
  curves(/** @type {Data} */ _data) {
    return [];
  }

  /** @returns {import("../../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ data) {
    const curves = this.curves(data);
    return unitSquare(this.theme, {
      titles: ROC_TITLES,
      curves: curves.map(({ heights, colour, style }) =>
        line([{ x: 0, y: 0 }, ...pointsOf(data.rates, heights)], colour, style),
      ),
      guide: { name: "Chance" },
      tooltip: (curve, _, shares) => [curves[curve].name, ...shares],
    });
  }

  table(/** @type {Data} */ data) {
    const curves = this.curves(data);
    return {
      columns: [ROC_TITLES[0], ...curves.map(({ name }) => name)],
      rows: Array.from(data.rates, (rate, at) => [rate, ...curves.map(({ heights }) => heights[at])]),
    };
  }
}
