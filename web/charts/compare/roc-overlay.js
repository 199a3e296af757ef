import { line, pointsOf } from "../../drawing/axes.js";
import { CanvasChart } from "../../drawing/canvas-chart.js";
import { comparedModels, seriesColour, seriesDash, VARIANT_KEYS } from "../../drawing/compared-models.js";
import { ROC_TITLES, unitSquare } from "../../drawing/unit-square.js";
import { formatScore } from "../../shared/format.js";

/** @typedef {ReturnType<typeof import("./roc-overlay.task.js").default>} Data */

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
    return classes.length > 1 ? this.viewMenu("against", "Class", options, label) : undefined;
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
    return unitSquare(theme, {
      titles: ROC_TITLES,
      curves: curves.map(({ xs, ys, index }) =>
        line(pointsOf(xs, ys), seriesColour(theme, index), { borderDash: seriesDash(index), order: -index }),
      ),
      guide: { name: "Chance" },
      tooltip: (curve, _, shares) => [curves[curve].name, ...shares],
    });
  }

  table(/** @type {Data} */ curves) {
    return {
      columns: ["Model", ...ROC_TITLES],
      rows: curves.flatMap(({ name, xs, ys }) => Array.from(xs, (x, i) => [name, x, ys[i]])),
    };
  }
}
