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

  /** The widest first. @param {Data} data */
  #bands({ deviations, tube, along }) {
    if (tube !== undefined) return [{ label: "± epsilon", halves: along.map(() => tube), strength: 0.16 }];
    if (!deviations) return [];
    const doubled = (/** @type {number} */ deviation) => 2 * deviation;
    return [
      { label: "± 2 SD of a new point", halves: deviations.target.map(doubled), strength: 0.1 },
      { label: "± 2 SD of the curve", halves: deviations.curve.map(doubled), strength: 0.26 },
    ];
  }

  legend(/** @type {Data} */ data) {
    const { theme } = this;
    return [
      { label: "model", line: theme.accent },
      ...this.#bands(data).map(({ label, strength }) => ({ label, fill: faded(theme.accent, strength) })),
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
    for (const band of this.#bands(data)) {
      const [above, below] = [1, -1].map((sign) =>
        corners(fitted.map((value, i) => value + sign * band.halves[i])),
      );
      context.fillStyle = faded(theme.accent, band.strength);
      context.fill(path([...above, ...below.reverse()]));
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
