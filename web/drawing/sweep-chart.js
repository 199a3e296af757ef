// A chart of many fits along one of the model's parameters.
import { nothing } from "lit";
import { sweepable, valueAt } from "../../js/inspect/index.js";
import { labelOf } from "../shared/format.js";
import { locate } from "../state/params.js";
import { TraceChart } from "./trace-chart.js";

/** @typedef {import("./trace-chart.js").Trace & { key: string, isWhole: boolean, count?: number }} Data */

/** @extends {TraceChart<Data>} */
export class SweepChart extends TraceChart {
  static slow = true;

  get choices() {
    return sweepable(this.controller.variant(this.options.variant).steps);
  }

  /** @returns {unknown} */
  menu(/** @type {Data} */ { key }) {
    if (!this.options.chooseParam || this.choices.length < 2) return nothing;
    const experiment = this.controller.variant(this.options.variant);
    const options = this.choices.map(
      (one) => /** @type {const} */ ([one.key, labelOf(one.name, locate(experiment, one.key)?.owner)]),
    );
    return this.viewMenu("sweep", "Parameter to vary", options, key);
  }

  position(/** @type {Data} */ { key }) {
    const place = locate(this.controller.variant(this.options.variant), key);
    return place && valueAt(place.owner, place.name);
  }

  move(/** @type {number} */ x, /** @type {Data} */ { key, isWhole }) {
    const value = isWhole ? Math.round(x) : Number(x.toPrecision(2));
    this.controller.setParams({ [key]: value }, { variant: this.options.variant ?? null, gesture: key });
  }
}
