import { SweepChart } from "../../drawing/sweep-chart.js";
import { modelOf } from "../../shared/steps.js";
import { endsInUnits } from "../../state/target-units.js";

/** @typedef {import("../../drawing/sweep-chart.js").Data} Data */

/** A curve is cut off at this many times the median loss, so that one wild fit does not flatten the rest. */
const TALLEST = 4;
/** A classifier that has learnt nothing loses about 1, which is never cut off. */
const LOWEST_CUT = 1.2;

export default class LossPath extends SweepChart {
  static title = "Loss";

  /** @returns {import("../../catalog/tasks.js").Request<"loss-path">} */
  request() {
    const chosen = this.choices.find(({ key }) => key === this.controller.view.sweep);
    const { steps, data } = this.controller.variant(this.options.variant);
    const ends = this.options.param
      ? {}
      : endsInUnits(modelOf({ steps }), (chosen ?? this.choices[0])?.name, data);
    return { param: chosen?.key, ...ends, ...super.request() };
  }

  heading(/** @type {Data} */ { across }) {
    return `Loss against ${across}`;
  }

  heights(/** @type {Data} */ { curves }) {
    const losses =
      curves
        .at(-1)
        ?.ys.filter(Number.isFinite)
        .sort((a, b) => a - b) ?? [];
    const isClassifier = this.controller.variant(this.options.variant).data.task === "classification";
    const limit = Math.max(TALLEST * losses[losses.length >> 1], isClassifier ? LOWEST_CUT : 0);
    return { min: 0, max: limit > 0 && Number(losses.at(-1)) > 2 * limit ? limit : undefined };
  }
}
