// The loss by epoch. Dragging along it shows the model as it was then.
import { TraceChart } from "../../drawing/trace-chart.js";
import { formatNumber } from "../../shared/format.js";
import { epochOf, showEpoch } from "../../state/epoch.js";

/** The share of the epochs in which descent may overshoot before it settles. */
const EARLY = 0.1;
/** A peak this many times the rest would flatten them. */
const SPIKE = 1.5;

/**
 * The highest loss, and the highest of the first and of those after the early epochs.
 * @param {import("../../drawing/trace-chart.js").Trace} trace
 */
function peaksOf({ curves }) {
  /** @param {(ys: number[]) => number[]} some */
  const highest = (some) => Math.max(...curves.flatMap(({ ys }) => some(ys)).filter(Number.isFinite));
  const [peak, settled] = [highest((ys) => ys), highest((ys) => [ys[0], ...ys.slice(EARLY * ys.length)])];
  return { peak, top: peak > SPIKE * settled ? 1.1 * settled : undefined };
}

export default class Loss extends TraceChart {
  static title = "Loss by epoch";

  /** @type {TraceChart["heights"]} */
  heights(data) {
    return { min: 0, max: peaksOf(data).top };
  }

  /** @type {TraceChart["detail"]} */
  detail(data) {
    const { peak, top } = peaksOf(data);
    return top === undefined ? "" : `an early peak of ${formatNumber(peak, 2)} is off the axis`;
  }

  position() {
    return epochOf(this.controller, this.options.variant).epoch;
  }

  move(/** @type {number} */ x) {
    showEpoch(this.controller, Math.round(x), this.options.variant);
  }
}
