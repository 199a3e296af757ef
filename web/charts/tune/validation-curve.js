// The training and cross-validated scores along one parameter, with the others as they are set.
import { SweepChart } from "../../drawing/sweep-chart.js";
import { axesOf } from "../../engine/tuning.js";
import { withBands } from "./common/bands.js";
import { experimentOf } from "./common/search-chart.js";

export default class ValidationCurve extends withBands(SweepChart) {
  static title = "Validation curve";

  /**
   * Unless told otherwise it runs along a searched parameter, over the searched range.
   * @returns {import("../../catalog/tasks.js").Request<"validation-curve">}
   */
  request() {
    const axes = axesOf(experimentOf(this));
    const wanted = this.options.param
      ? [this.options.param]
      : [this.controller.view.sweep, ...axes.map(({ key }) => key)];
    const chosen = wanted.flatMap((one) =>
      this.choices.filter(({ key, name }) => one === key || one === name),
    )[0];
    const [min = 0, max = 0] = axes.find(({ key }) => key === chosen?.key)?.range ?? [];
    return { param: chosen?.key, ...(min > 0 && max > min && { min, max }), ...super.request() };
  }
}
