import { PointChart } from "../../drawing/point-chart.js";

/** @typedef {ReturnType<typeof import("./scatter.task.js").default>} Data */

/** @extends {PointChart<Data>} */
export default class Scatter extends PointChart {
  static title = "The rows";
  static needs = ["data", "split"];
  static settings = ["features"];

  request() {
    const { aspect } = this;
    return aspect === null ? null : { ...super.request(), aspect };
  }

  coloursAmounts(/** @type {Data} */ { names }) {
    return names.length > 1;
  }

  footer(/** @type {Data} */ data) {
    return this.planeMenus(data);
  }
}
