// What the two charts of ROC curves over a search's folds share.
import { axis, DASH, line, pointsOf } from "../../../drawing/axes.js";
import { CanvasChart } from "../../../drawing/canvas-chart.js";
import { UNIT_RANGE } from "../../../drawing/ranking-chart.js";
import { formatScore } from "../../../shared/format.js";
import { SEARCH_KEYS } from "./search-chart.js";

/**
 * @typedef {import("../../../catalog/tasks.js").Answer<"fold-roc">} Data
 * @typedef {{ name: string, heights: ArrayLike<number>, colour: string, style?: Record<string, unknown> }} Curve
 */

const TITLES = ["False positive rate", "True positive rate"];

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
    const { theme } = this;
    const curves = this.curves(data);
    const [x, y] = TITLES.map((title) => axis(theme, { title, ...UNIT_RANGE }));
    return {
      datasets: [
        ...curves.map(({ heights, colour, style }) =>
          line([{ x: 0, y: 0 }, ...pointsOf(data.rates, heights)], colour, style),
        ),
        line(pointsOf([0, 1], [0, 1]), theme.edge, { borderDash: DASH, borderWidth: 1 }),
      ],
      scales: { x, y },
      tooltip: ({ datasetIndex, raw }) => [
        curves[datasetIndex]?.name ?? "Chance",
        ...[raw.x, raw.y].map((rate, i) => `${TITLES[i]}: ${formatScore(rate)}`),
      ],
    };
  }

  table(/** @type {Data} */ data) {
    const curves = this.curves(data);
    return {
      columns: [TITLES[0], ...curves.map(({ name }) => name)],
      rows: Array.from(data.rates, (rate, at) => [rate, ...curves.map(({ heights }) => heights[at])]),
    };
  }
}
