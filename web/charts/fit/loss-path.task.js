import {
  accuracyScore,
  answersOf,
  hingeLoss,
  logLoss,
  meanSquaredError,
  tagsOf,
} from "../../../js/inspect/index.js";
import { sweepOf } from "../../engine/sweep.js";
import { trace } from "../../engine/worker/sweep.js";
import { modelOf } from "../../shared/steps.js";

/**
 * @import { Answers } from "../../../js/inspect/index.js"
 * @import { Run } from "../../engine/worker/run.js"
 */

/** A smoother curve where fits are quick. @param {number} rows */
const fitsFor = (rows) => (rows <= 500 ? 29 : 15);

/**
 * The loss that a model minimises, without its penalty; the error rate where that is not one number a row.
 * @param {Run} run
 * @returns {[string, (y: any, answers: Required<Answers>, weighting: { sampleWeight?: Float64Array }) => number]}
 */
function lossOf({ experiment: { steps }, dataset: { classes } }) {
  const model = modelOf({ steps });
  const { coding } = model;
  const { probabilities, margin, hinge } = tagsOf(model);
  if (!classes)
    return [
      "Squared error",
      (y, { predicted }, weighting) =>
        meanSquaredError(y, /** @type {Float64Array} */ (predicted), weighting),
    ];
  if (probabilities)
    return [
      "Log loss",
      (y, said, weighting) => logLoss(y, said.probabilities, { labels: said.classes, ...weighting }),
    ];
  if (classes.length === 2 && (margin || hinge)) {
    return [
      "Hinge loss",
      (y, said, weighting) => hingeLoss(y, said.decisions, { labels: said.classes, ...weighting }),
    ];
  }
  if (classes.length === 2 && coding) {
    const reach = coding === "signed" ? 1 : 0.5;
    const coded = (/** @type {unknown[]} */ y) =>
      Float64Array.from(y, (label) => (label === classes[1] ? reach : -reach));
    return [
      "Squared error",
      (y, { decisions }, weighting) =>
        meanSquaredError(coded(y), /** @type {Float64Array} */ (decisions), weighting),
    ];
  }
  return ["Error rate", (y, { predicted }, weighting) => 1 - accuracyScore(y, predicted, weighting)];
}

/**
 * The training and validation loss along one parameter.
 * @param {Run} run
 * @param {Parameters<typeof sweepOf>[1]} options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default function lossPath(run, options, work) {
  const [up, loss] = lossOf(run);
  const { train, validation } = run.allParts;
  /** @type {Parameters<typeof trace>[2]} */
  const measure = (model) => {
    const on = (/** @type {typeof train} */ { X, y, weights }) =>
      loss(y, /** @type {Required<Answers>} */ (answersOf(model, X)), { sampleWeight: weights });
    return { train: on(train), ...(validation && { validation: on(validation) }) };
  };
  return trace(
    run,
    { ...sweepOf(run.experiment.steps, options, fitsFor(train.rows.length)), up },
    measure,
    work,
  );
}
