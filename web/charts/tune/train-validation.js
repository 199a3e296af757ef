// Each candidate's score on the rows that it was fitted on, against its score on those held out.

import { DASH } from "../../drawing/axes.js";
import { drawRule } from "../../drawing/strokes.js";
import { CostChart } from "./common/cost-chart.js";
import { scoreRange } from "./common/score-scale.js";
import { metricOf } from "./common/search-chart.js";

/** @import { Cost, Costs } from "./costs.task.js" */

export default class TrainValidation extends CostChart {
  static title = "Training against validation";

  across(/** @type {Cost} */ { trainScore }) {
    return trainScore;
  }

  /** Both axes have one range, so that equal scores lie on the diagonal. @param {Costs} costs */
  scoresUp({ examined }) {
    return scoreRange([...examined.values()].flatMap(({ score, trainScore }) => [score, trainScore]));
  }

  axisAcross(/** @type {Costs} */ costs) {
    return { title: `${metricOf(costs)}, on the training rows`, ...this.scoresUp(costs) };
  }

  legend() {
    return [...super.legend(), { label: "equal scores", line: this.theme.muted, dash: DASH }];
  }

  under(/** @type {CanvasRenderingContext2D} */ context) {
    const { left, right, top, bottom } = this.pixels.area;
    drawRule(context, [left, bottom, right, top], this.theme.muted, DASH);
  }

  hint() {
    return "Settings far below the line overfit. Those low down along it underfit.";
  }
}
