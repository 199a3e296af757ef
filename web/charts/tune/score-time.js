// Each candidate's score, against the time that one fit of it takes.
import { CostChart } from "./common/cost-chart.js";

/** @import { Cost, Costs } from "./costs.task.js" */

/** A browser's clock can be too coarse to see a fit, and a logarithmic axis has no 0. */
const LEAST_MS = 0.01;

export default class ScoreTime extends CostChart {
  static title = "Score against time";

  across(/** @type {Cost} */ { seconds }) {
    return Math.max(LEAST_MS, 1000 * seconds);
  }

  axisAcross(/** @type {Costs} */ { examined }) {
    const times = Array.from(examined.values(), (cost) => this.across(cost));
    return {
      title: "Milliseconds for one fit",
      log: true,
      min: 10 ** Math.floor(Math.log10(Math.min(...times) / 1.1)),
      max: 10 ** Math.ceil(Math.log10(Math.max(...times) * 1.1)),
    };
  }

  hint() {
    return "Up and to the left is better. Times vary from run to run.";
  }
}
