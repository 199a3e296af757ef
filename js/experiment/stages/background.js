// The fit and the scores with the workers' help: where a signal must be able to stop them, or they divide.
import { fitWhereBest } from "../../background/fit.js";
import { answerInBackground } from "../../background/predict.js";
import { advisedError } from "../../estimators/compose/advice.js";
import { toRunning } from "../../parallel/run.js";
import { pendingFit } from "./fit.js";
import { SCORED_PARTS, scoreModel } from "./score.js";
import { detections, projections } from "./unlabelled.js";

/**
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Pipeline } from "../../estimators/index.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "./load.js"
 * @import { Answers } from "./score.js"
 * @import { Parts } from "./split.js"
 * @typedef {Pick<import("../../parallel/run.js").RunOptions, "workers" | "signal">} Running
 */

/**
 * What `fitModel` gives.
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @param {Parts} parts
 * @param {Running} running
 */
export async function fitModelAsync(steps, dataset, parts, running) {
  const { whole, job, finish } = pendingFit(steps, dataset, parts);
  await fitWhereBest(job, running).catch((error) => {
    throw advisedError(error, whole);
  });
  return finish();
}

/**
 * What `answersOf` gives.
 * @param {Pipeline} model
 * @param {Matrix} X
 * @param {Running} options
 * @returns {Promise<Answers>}
 */
export async function answersAsync(model, X, options) {
  const running = toRunning(options);
  if (model._role === "detector")
    return detections(await answerInBackground(model, "decisionFunction", X, running));
  if (model._role === "transformer")
    return projections(model, X, await answerInBackground(model, "transform", X, running));
  return model._role === "classifier"
    ? { ...(await answerInBackground(model, "answers", X, running)), classes: [...model.classes] }
    : { predicted: await answerInBackground(model, "predict", X, running) };
}

/**
 * What `scoreModel` gives.
 * @param {Pipeline} model
 * @param {Dataset} dataset
 * @param {Parts} parts
 * @param {Running} running
 */
export async function scoreModelAsync(model, dataset, parts, running) {
  /** @type {Map<Matrix, Answers>} */
  const known = new Map();
  for (const name of SCORED_PARTS) {
    const X = parts[name]?.X;
    if (X && !known.has(X)) known.set(X, await answersAsync(model, X, running));
  }
  return scoreModel(model, dataset, parts, known);
}
