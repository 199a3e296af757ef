import { PointChart } from "../../drawing/point-chart.js";
import { ROW_KEYS } from "../../state/controller.js";

/** @typedef {ReturnType<typeof import("./scatter.task.js").default>} Data */

/** @extends {PointChart<Data>} */
export default class Scatter extends PointChart {
  static title = "The rows";
  static needs = ROW_KEYS;
  static settings = ["features"];

  needsAspect = true;

  coloursAmounts(/** @type {Data} */ { names }) {
    return names.length > 1;
  }

  footer(/** @type {Data} */ data) {
    return this.planeMenus(data);
  }
}
