// The loss by epoch. Dragging along it shows the model as it was then.
import { TraceChart } from "../../drawing/trace-chart.js";
import { epochOf, showEpoch } from "../../state/epoch.js";

export default class Loss extends TraceChart {
  static title = "Loss by epoch";

  position() {
    return epochOf(this.controller, this.options.variant).epoch;
  }

  move(/** @type {number} */ x) {
    showEpoch(this.controller, Math.round(x), this.options.variant);
  }
}
