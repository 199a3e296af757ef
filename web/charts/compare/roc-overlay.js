import { axis, DASH, line, pointsOf } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { comparedModels, seriesColour, seriesDash, VARIANT_KEYS } from "../../drawing/compared-models.js";
import { UNIT_RANGE } from "../../drawing/ranking-chart.js";
import { formatScore } from "../../shared/format.js";
import { select } from "../../ui/fields.js";

/** @typedef {ReturnType<typeof import("./roc-overlay.task.js").default>} Data */

const TITLES = ["False positive rate", "True positive rate"];

/** @extends {CanvasChart<Data>} */
export default class RocOverlay extends CanvasChart {
  static title = "ROC";
  static needs = VARIANT_KEYS;
  static settings = ["against"];
  static spansVariants = true;

  /** @returns {import("../../catalog/tasks.js").Request<"roc-overlay">} */
  request() {
    return { ...super.request(), models: comparedModels(this) };
  }

  detail(/** @type {Data} */ [{ part, classes }]) {
    return `on the ${part} rows${classes.length > 1 ? ", one class against the rest" : ""}`;
  }

  menu(/** @type {Data} */ [{ classes, label }]) {
    const options = classes.map((one) => /** @type {const} */ ([one, String(one)]));
    const choose = (/** @type {unknown} */ against) => this.controller.setView({ against }, { minor: true });
    return classes.length > 1 ? select("Class", options, label, choose) : undefined;
  }

  legend(/** @type {Data} */ curves) {
    return curves.map(({ name, area, index }) => ({
      label: `${name}: AUC ${formatScore(area)}`,
      line: seriesColour(this.theme, index),
      dash: seriesDash(index),
    }));
  }

  /** @returns {import("../../drawing/canvas-chart.js").Plot} */
  plot(/** @type {Data} */ curves) {
    const { theme } = this;
    const [x, y] = TITLES.map((title) => axis(theme, { title, ...UNIT_RANGE }));
    return {
      datasets: [
        ...curves.map(({ xs, ys, index }) =>
          line(pointsOf(xs, ys), seriesColour(theme, index), {
            borderDash: seriesDash(index),
            order: -index,
          }),
        ),
        line(pointsOf([0, 1], [0, 1]), theme.edge, { borderDash: DASH, borderWidth: 1, order: 1 }),
      ],
      scales: { x, y },
      tooltip: ({ datasetIndex, raw }) => [
        curves[datasetIndex]?.name ?? "Chance",
        ...[raw.x, raw.y].map((rate, i) => `${TITLES[i]}: ${formatScore(rate)}`),
      ],
    };
  }

  table(/** @type {Data} */ curves) {
    return {
      columns: ["Model", ...TITLES],
      rows: curves.flatMap(({ name, xs, ys }) => Array.from(xs, (x, i) => [name, x, ys[i]])),
    };
  }
}
