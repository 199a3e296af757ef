import {
  foldAnswersAsync,
  foldsOf,
  KernelscopeError,
  offers,
  stageModel,
  takeLabels,
} from "../../../js/inspect/index.js";
import { searchOf, tuningIn } from "./search.js";
import { shared } from "./shared.js";

/**
 * What the search's winner says of the rows that each fold holds out.
 * @param {import("./run.js").Run} run
 * @param {import("./serve.js").Work} work
 */
export async function outOfFold(run, work) {
  const { cv } = tuningIn(run).search;
  const { dataset } = run;
  if (!dataset.classes)
    throw new KernelscopeError(
      "not-supported",
      "This chart is for classes, and these data have an amount to predict.",
    );
  const { steps } = run.with((await searchOf(run, work)).bestParams).experiment;
  const { development } = run.allParts;
  const { X, y, groups, weights } = development;
  const { folds } = await shared(run, ["out-of-fold", steps, cv], work, (control) => {
    const { model, prepare } = stageModel(steps, dataset);
    const asks = ["predict", "_classScores", "predictProba"].filter((method) => offers(model, method));
    const options = { cv: [...foldsOf(cv, development)], groups, sampleWeight: weights, asks };
    return foldAnswersAsync(model, prepare(X), y, options, control);
  });
  return {
    classes: dataset.classes,
    folds: folds.map(({ test, classes = [], answers }) => ({
      rows: test,
      y: takeLabels(y, test),
      weights: weights && takeLabels(weights, test),
      /** @type {import("../../../js/inspect/index.js").Answers} */
      answers: {
        predicted: answers.predict,
        classes: [...classes],
        decisions: answers._classScores,
        probabilities: answers.predictProba,
      },
    })),
  };
}
