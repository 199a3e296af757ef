// The model over one feature, with the true function and its uncertainty where there are any.
import { DASH } from "../../drawing/axes.js";
import { FitChart } from "../../drawing/fit-chart.js";
import { faded } from "../../drawing/theme.js";
import { clamp } from "../../shared/numbers.js";

/** @typedef {ReturnType<typeof import("./curve.task.js").default>} Data */

/** Canvases misdraw a line whose ends are very far outside. */
const FARTHEST = 1e5;

/** @extends {FitChart<Data>} */
export default class Curve extends FitChart {
  static title = "Fitted curve";

  legend(/** @type {Data} */ data) {
    const { theme } = this;
    return [
      { label: "model", line: theme.accent },
      ...data.bands.map(({ label, strength }) => ({ label, fill: faded(theme.accent, strength) })),
      ...(data.truth ? [{ label: "true function", line: theme.muted, dash: DASH }] : []),
      ...super.legend(data),
    ];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, data) {
    const { along, fitted, truth } = data;
    const { theme, pixels } = this;
    /** @param {Float64Array} values */
    const corners = (values) =>
      Array.from(
        values,
        (value, i) => `${pixels.x(along[i])} ${clamp(pixels.y(value), -FARTHEST, FARTHEST)}`,
      );
    /** @param {string[]} places */
    const path = (places) => new Path2D(`M${places.join("L")}`);
    for (const { above, below, strength } of data.bands) {
      context.fillStyle = faded(theme.accent, strength);
      context.fill(path([...corners(above), ...corners(below).reverse()]));
    }
    context.lineJoin = "round";
    if (truth) {
      Object.assign(context, { strokeStyle: theme.muted, lineWidth: 1.25 }).setLineDash(DASH);
      context.stroke(path(corners(truth)));
    }
    Object.assign(context, { strokeStyle: theme.accent, lineWidth: 2.5 }).setLineDash([]);
    context.stroke(path(corners(fitted)));
  }
}
