import { CanvasChart } from "../../drawing/canvas-chart.js";
import { heatMap, writeCells } from "../../drawing/heat-map.js";
import { diverging } from "../../drawing/theme.js";
import { formatScore } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./correlation.task.js").default>} Data */

const ROW_HEIGHT = 19;
const LABEL_ROOM = 130;

/** As short as it can be, to fit a cell. @param {number} r */
const brief = (r) =>
  Number.isNaN(r)
    ? "–"
    : r
        .toFixed(2)
        .replace(/^-?0\.00/, "0")
        .replace("0.", ".")
        .replace("1.00", "1");

/** @extends {CanvasChart<Data>} */
export default class Correlation extends CanvasChart {
  static title = "Correlation";
  static needs = /** @type {const} */ (["data"]);

  detail(/** @type {Data} */ { note }) {
    return note;
  }

  legend() {
    return [{ from: "Pearson's r: −1", ramp: [-1, 0, 1].map((r) => diverging(this.theme, r)), label: "1" }];
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    const height = Math.max(280, LABEL_ROOM + ROW_HEIGHT * (this.data?.names.length ?? 0));
    this.style.setProperty("--ks-plot-height", `min(${height}px, 120vw)`);
    super.updated(changes);
  }

  plot(/** @type {Data} */ { names, values }) {
    const labels = { labels: names, longest: this.size.width < 500 ? 12 : 20 };
    return heatMap(this.theme, {
      cells: values.flatMap((row, y) =>
        row.map((r, x) => ({ x, y, text: brief(r), colour: diverging(this.theme, r || 0) })),
      ),
      x: labels,
      y: labels,
      tooltip: ({ x, y }) => `${names[y]} and ${names[x]}: ${formatScore(values[y][x])}`,
    });
  }

  /** @param {CanvasRenderingContext2D} context */
  over(context) {
    writeCells(context, this, 12);
  }

  table(/** @type {Data} */ { names, values }) {
    return { columns: ["Feature", ...names], rows: values.map((row, i) => [names[i], ...row]) };
  }
}
