// Curves along one feature of the data, with a menu that chooses it.
import { nothing } from "lit";
import { select } from "../ui/fields.js";
import { LinesChart } from "./lines-chart.js";

/** @typedef {import("./trace-chart.js").Trace & { names?: string[], hasOthers?: boolean }} Data */

/** A menu of more features than this is no use to read. */
const MOST_LISTED = 300;

/** @extends {LinesChart<Data>} */
export class AlongFeatureChart extends LinesChart {
  /** @type {string | undefined} */
  #feature;

  request() {
    return { ...super.request(), ...(this.#feature !== undefined && { feature: this.#feature }) };
  }

  heights(/** @type {Data} */ { curves }) {
    return curves.every(({ ys }) => ys.every((y) => y >= 0)) ? { min: 0 } : {};
  }

  describe(/** @type {Data} */ data) {
    return super.describe(data) + (data.hasOthers ? ", with the other features at their medians" : "");
  }

  menu(/** @type {Data} */ { names = [], across }) {
    if (names.length < 2 || this.options.feature !== undefined) return nothing;
    const options = names.slice(0, MOST_LISTED).map((name) => /** @type {const} */ ([name, name]));
    return select(`${this.name}: along which feature`, options, across, (name) => {
      this.#feature = name;
      this.controller.refresh();
    });
  }
}
