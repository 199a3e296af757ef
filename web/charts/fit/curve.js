// The model over one feature, with the true function and its uncertainty where there are any.

import { DASH } from "../../drawing/axes.js";
import { FitChart } from "../../drawing/fit-chart.js";
import { clipTo } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";
import { clamp } from "../../shared/numbers.js";

/** @typedef {ReturnType<typeof import("./curve.task.js").default>} Data */

/** Canvases misdraw a line whose ends are very far outside. */
const FARTHEST = 1e5;
/** With fewer pixels of the axis for each row than this, the rows would hide the curve. */
const LEAST_PITCH = 4;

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

  /** @param {Data} data */
  #pitch({ points }) {
    return this.pixels.area.width / points.xs.length;
  }

  /** The rows lie along a line, so they crowd sooner than on a plane. */
  radiusOf(/** @type {Data} */ data) {
    return clamp(Math.round(1.6 * this.#pitch(data)) / 2, 1.5, super.radiusOf(data));
  }

  /**
   * @param {Data} data
   * @param {Float64Array[]} lines The second, if any, is drawn backwards, to enclose a band.
   */
  #path({ along }, ...lines) {
    const { x, y } = this.pixels;
    const [there, back = []] = lines.map((heights) =>
      Array.from(heights, (height, i) => `${x(along[i])} ${clamp(y(height), -FARTHEST, FARTHEST)}`),
    );
    return new Path2D(`M${[...there, ...back.reverse()].join("L")}`);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   * @param {number} lineWidth
   */
  #drawFit(context, data, lineWidth) {
    Object.assign(context, { strokeStyle: this.theme.accent, lineWidth, lineJoin: "round" }).setLineDash([]);
    context.stroke(this.#path(data, data.fitted));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, data) {
    const { theme } = this;
    for (const { above, below, strength } of data.bands) {
      context.fillStyle = faded(theme.accent, strength);
      context.fill(this.#path(data, above, below));
    }
    if (data.truth) {
      Object.assign(context, { strokeStyle: theme.muted, lineWidth: 1.25, lineJoin: "round" }).setLineDash(
        DASH,
      );
      context.stroke(this.#path(data, data.truth));
    }
    if (this.#pitch(data) >= LEAST_PITCH) this.#drawFit(context, data, 2.5);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  over(context, data) {
    super.over(context, data);
    if (this.#pitch(data) >= LEAST_PITCH) return;
    context.save();
    clipTo(context, this.pixels.area);
    this.#drawFit(context, data, 1.75);
    context.restore();
  }
}
