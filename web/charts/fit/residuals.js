import { DASH } from "../../drawing/axes.js";
import { PointChart } from "../../drawing/point-chart.js";
import { drawRule } from "../../drawing/strokes.js";

export default class Residuals extends PointChart {
  static title = "Residuals";
  /** @readonly */
  static compute = "errors";

  /** @returns {import("../../catalog/tasks.js").Request<"errors">} */
  request() {
    return { ...super.request(), residuals: true };
  }

  /** @param {CanvasRenderingContext2D} context */
  under(context) {
    const { area, y } = this.pixels;
    drawRule(context, [area.left, y(0), area.right, y(0)], this.theme.muted, DASH);
  }
}
