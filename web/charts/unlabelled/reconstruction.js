// Each row after the way to its components and back, with a line from where it was.
import { PointChart } from "../../drawing/point-chart.js";

/** @typedef {ReturnType<typeof import("./reconstruction.task.js").default>} Data */

/** @extends {PointChart<Data>} */
export default class Reconstruction extends PointChart {
  static title = "Rebuilt from the components";
  static settings = ["ranges"];

  needsAspect = true;

  coloursAmounts() {
    return true;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, { from, points }) {
    const { x, y } = this.pixels;
    context.beginPath();
    for (let i = 0; i < from.xs.length; i++) {
      context.moveTo(x(from.xs[i]), y(from.ys[i]));
      context.lineTo(x(points.xs[i]), y(points.ys[i]));
    }
    context.strokeStyle = this.theme.edge;
    context.stroke();
  }

  legend(/** @type {Data} */ data) {
    return [...super.legend(data), { label: "from the row itself", line: this.theme.edge }];
  }
}
