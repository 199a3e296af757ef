// What a row costs at each margin, with a tick where each training row lies.

import { LinesChart } from "../../drawing/lines-chart.js";
import { drawRule } from "../../drawing/strokes.js";
import { faded } from "../../drawing/theme.js";
import { clamp } from "../../shared/numbers.js";

/** @typedef {ReturnType<typeof import("./margin-losses.task.js").default>} Data */

const TICK = 14;

/** @extends {LinesChart<Data>} */
export default class MarginLosses extends LinesChart {
  static title = "Losses";

  detail(/** @type {Data} */ { margins }) {
    return `${margins.filter((margin) => margin < 1).length} of ${margins.length} rows have a margin below 1`;
  }

  heights() {
    return { min: -0.5, max: 6 };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Data} data
   */
  under(context, { margins }) {
    const { x, area } = this.pixels;
    for (const margin of margins) {
      const at = clamp(x(margin), area.left + 1, area.right - 1);
      drawRule(context, [at, area.bottom, at, area.bottom - TICK], faded(this.theme.text, 0.35));
    }
  }
}
