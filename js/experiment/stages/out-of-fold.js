import { takeLabels } from "../../core/labels.js";
import { offers } from "../../estimators/compose/delegate.js";
import { foldAnswersAsync } from "../../selection/cross-predict.js";
import { stageModel } from "./fit.js";
import { foldsOf } from "./folds.js";

/**
 * The rows that each fold holds out, and what a classifier that is fitted on the others says of them.
 * @param {{ steps: import("../format/steps.js").Step[], cv: import("../format/folds.js").Folds }} setup
 * @param {import("./load.js").Dataset} dataset
 * @param {import("./split.js").Development} development
 * @param {import("./search.js").WorkOptions} [work]
 */
export async function heldOutAnswers({ steps, cv }, dataset, development, work) {
  const { X, y, groups, weights } = development;
  const { model, prepare } = stageModel(steps, dataset);
  const asks = ["predict", "_classScores", ...(offers(model, "predictProba") ? ["predictProba"] : [])];
  const options = { cv: [...foldsOf(cv, development)], groups, sampleWeight: weights, asks };
  const { folds } = await foldAnswersAsync(model, prepare(X), y, options, work);
  return folds.map(({ test, classes = [], answers }) => ({
    rows: test,
    y: takeLabels(y, test),
    weights: weights && takeLabels(weights, test),
    /** @type {import("./score.js").Answers} */
    answers: {
      predicted: answers.predict,
      classes: [...classes],
      decisions: answers._classScores,
      probabilities: answers.predictProba,
    },
  }));
}
