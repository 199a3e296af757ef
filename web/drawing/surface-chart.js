// A model's values over a plane, as shades and lines under the rows.

import { DASH } from "./axes.js";
import { FitChart } from "./fit-chart.js";
import { paintShades } from "./raster.js";

/**
 * @typedef {object} Surface
 * @property {number[]} x
 * @property {number[]} y
 * @property {number} side
 * @property {Uint16Array} shades
 * @property {Float32Array[]} lines
 * @property {Float32Array[]} margins Drawn dashed.
 *
 * @typedef {import("./point-chart.js").PointData & { surface: Surface | null }} SurfaceData
 */

/**
 * @template {SurfaceData} [Data=any]
 * @extends {FitChart<Data>}
 */
export class SurfaceChart extends FitChart {
  #field = new OffscreenCanvas(1, 1);

  needsAspect = true;

  coloursAmounts() {
    return true;
  }

  /**
   * @abstract
   * @returns {Uint32Array} The pixel for each shade.
   */
  palette(/** @type {Data} */ _data) {
    throw new TypeError("A surface must define palette.");
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, data) {
    if (!data.surface) return;
    const { x, y, side, shades, lines, margins } = data.surface;
    const { theme, pixels } = this;
    paintShades(this.#field, shades, this.palette(data));

    const [left, bottom] = [pixels.x(x[0]), pixels.y(y[0])];
    const [width, height] = [pixels.x(x[1]) - left, pixels.y(y[1]) - bottom];
    context.save();
    context.transform(width / (side - 1), 0, 0, height / (side - 1), left, bottom);
    context.drawImage(this.#field, -0.5, -0.5);
    context.restore();

    /** @type {(rings: Float32Array[], colour: string, thickness: number, dash: number[]) => void} */
    const stroke = (rings, colour, thickness, dash) => {
      context.beginPath();
      for (const ring of rings) {
        context.moveTo(left + width * ring[0], bottom + height * ring[1]);
        for (let i = 2; i < ring.length; i += 2)
          context.lineTo(left + width * ring[i], bottom + height * ring[i + 1]);
      }
      context.strokeStyle = colour;
      context.lineWidth = thickness;
      context.lineJoin = "round";
      context.setLineDash(dash);
      context.stroke();
    };
    stroke(margins, theme.muted, 1, DASH);
    stroke(lines, theme.text, 1.75, []);
  }
}
