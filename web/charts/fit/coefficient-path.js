import { SweepChart } from "../../drawing/sweep-chart.js";

/** @typedef {import("../../drawing/sweep-chart.js").Data} Data */

/** The largest weights get a colour and a name. */
const NAMED = 8;

export default class CoefficientPath extends SweepChart {
  static title = "Coefficient path";

  detail(/** @type {Data} */ { curves, count = 0, across }) {
    return count > curves.length
      ? `the first ${curves.length} of ${count} weights`
      : `each weight against ${across}`;
  }

  colourOf(/** @type {string} */ _name, /** @type {number} */ index) {
    return index < NAMED ? this.theme.classColour(index) : this.theme.edge;
  }

  heights() {
    return {};
  }

  legend(/** @type {Data} */ data) {
    const entries = super.legend(data);
    const rest = entries.length - NAMED;
    return rest > 0
      ? [...entries.slice(0, NAMED), { label: `${rest} more`, line: this.theme.edge }]
      : entries;
  }
}
