import { DASH } from "../../drawing/axes.js";
import { PointChart } from "../../drawing/point-chart.js";
import { drawRule } from "../../drawing/strokes.js";

export default class Predicted extends PointChart {
  static title = "Predicted against actual";
  /** @readonly */
  static compute = "errors";

  /** @param {CanvasRenderingContext2D} context */
  under(context) {
    const { left, bottom, right, top } = this.pixels.area;
    drawRule(context, [left, bottom, right, top], this.theme.muted, DASH);
  }
}
