// What a Gaussian process believes after the data: random functions that agree with the training rows.

import { AlongFeatureChart } from "../../drawing/along-feature-chart.js";
import { markerRadius } from "../../drawing/markers.js";
import { circle } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";

/** @typedef {ReturnType<typeof import("./posterior.task.js").default>} Data */

export default class Posterior extends AlongFeatureChart {
  static title = "Draws from its posterior";

  legend() {
    return [];
  }

  heights() {
    return {};
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, { points }) {
    const { pixels } = this;
    const radius = markerRadius(points.length, pixels.area) + 1;
    context.fillStyle = faded(this.theme.text, 0.6);
    for (const { x, y } of points) context.fill(circle(pixels.x(x), pixels.y(y), radius));
  }
}
