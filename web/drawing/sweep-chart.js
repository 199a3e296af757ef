// A chart of many fits along one of the model's parameters.
import { locate } from "../runtime/params.js";
import { TraceChart } from "./trace-chart.js";

/** @typedef {import("./trace-chart.js").Trace & { key: string, isWhole: boolean, count?: number }} Data */

/** @extends {TraceChart<Data>} */
export class SweepChart extends TraceChart {
  static slow = true;

  position(/** @type {Data} */ { key }) {
    const place = locate(this.controller.variant(this.options.variant), key);
    return place?.owner[place.name];
  }

  move(/** @type {number} */ x, /** @type {Data} */ { key, isWhole }) {
    const value = isWhole ? Math.round(x) : Number(x.toPrecision(2));
    this.controller.setParams({ [key]: value }, { variant: this.options.variant ?? null, gesture: key });
  }
}
