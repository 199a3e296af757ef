// The lab's model as a saved one would be, which takes raw rows and fills their gaps.
import { answersOf, openModel, savedModel } from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { cutOf, givesProbabilities, scoresFor } from "../../engine/worker/threshold.js";
import { modelOf } from "../../shared/steps.js";

/**
 * @import { Answers, Matrix } from "../../../js/inspect/index.js"
 * @import { Run } from "../../engine/worker/run.js"
 */

/** @param {Run} run */
export const openedModel = (run) =>
  derived(run.fit, `opened ${JSON.stringify(modelOf(run.experiment).threshold)}`, () =>
    openModel(savedModel(run.model, run.dataset, run.allParts)),
  );

/**
 * The model's answers for new rows, at the threshold that the lab shows.
 * @param {Run} run
 * @param {Matrix} X
 * @returns {Answers}
 */
export const answersAt = (run, X) => answersOf(openedModel(run).model, X);

/**
 * The columns that go beside a prediction: the positive class's score, every class's probability, or a
 * detector's decision value.
 * @param {Run} run
 * @param {Answers} answers
 */
export function scoreColumns(run, answers) {
  const { predictor } = run;
  if (answers.goal === "detection")
    return [{ name: "Decision value", values: /** @type {Float64Array} */ (answers.decisions) }];
  const cut = cutOf(run);
  const labels = cut ? [cut.positive] : givesProbabilities(run) ? [...predictor.classes] : [];
  return labels.map((label) => ({
    name: `${givesProbabilities(run) ? "Probability" : "Score"} of ${label}`,
    values: scoresFor(answers, label),
  }));
}
