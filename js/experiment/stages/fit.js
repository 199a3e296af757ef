import { warning } from "../../core/errors.js";
import { fitOptionsFor } from "../../core/groups.js";
import { advising, withPossibleRemedies } from "../../estimators/compose/advice.js";
import { typeOf } from "../../estimators/compose/delegate.js";
import { wrappersOf } from "../../estimators/compose/unpack.js";
import { unwrapped } from "../../estimators/compose/wrapper.js";
import { FixedThresholdClassifier, Pipeline, TransformedTargetRegressor } from "../../estimators/index.js";
import { CalibratedClassifierCV, TunedThresholdClassifierCV } from "../../selection/calibration/index.js";
import { StratifiedGroupKFold } from "../../selection/group-folds.js";
import { classOf, leakingCount, leakingIn, paramsOf, taskOf } from "../format/steps.js";
import { compositesOf } from "../format/wrappers.js";
import { columnSteps } from "./columns.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Model } from "../../estimators/compose/delegate.js"
 * @import { Step } from "../format/steps.js"
 * @import { Dataset } from "./load.js"
 * @import { Parts } from "./split.js"
 */

/** @type {Record<string, new (model: Model, options: any) => Model>} */
const COMPOSITES = {
  CalibratedClassifierCV,
  FixedThresholdClassifier,
  TransformedTargetRegressor,
  TunedThresholdClassifierCV,
};

/**
 * A step's model, inside the composites that its keys stand for.
 * @param {Model} model
 * @param {import("../format/wrappers.js").WrapperKeys} step
 * @param {Dataset} dataset
 * @returns {Model}
 */
const wrapped = (model, step, dataset) =>
  compositesOf(step, dataset).reduce(
    (inner, { type, options, keepsGroups }) =>
      new COMPOSITES[type](inner, keepsGroups ? { ...options, cv: new StratifiedGroupKFold() } : options),
    model,
  );

/**
 * @param {Step} step
 * @param {Dataset} dataset
 */
export const buildStep = (step, dataset) =>
  wrapped(/** @type {Model} */ (/** @type {unknown} */ (new (classOf(step))(paramsOf(step)))), step, dataset);

/**
 * The unfitted pipeline: any column handling that the data need, and then the steps.
 * @param {Step[]} steps
 * @param {Dataset} dataset
 */
const buildModel = (steps, dataset) =>
  new Pipeline([...columnSteps(steps, dataset), ...steps.map((step) => buildStep(step, dataset))]);

/**
 * A fitted classifier with another threshold, or none. It is what `fitModel` would give, without the fit.
 * @param {Pipeline} model
 * @param {number | undefined} threshold
 * @param {Dataset} dataset
 */
export function withThreshold(model, threshold, dataset) {
  const fitted = model._last._cut ? model._last._wrapped : model._last;
  const last = wrapped(fitted, { threshold }, dataset);
  last.warnings = fitted.warnings;
  last._target(dataset.y, dataset.y.length);
  const whole = new Pipeline(model.steps.with(-1, last));
  whole.warnings = model.warnings;
  return whole;
}

/**
 * Fits the steps that leak on purpose, and leaves the rest to be fitted on what those pass on.
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @returns {{ whole: Pipeline, model: Pipeline, prepare: (X: Matrix) => Matrix, warnings: Warning[] }} `whole`
 *   holds the very steps of `model`, after those that leak.
 */
export function stageModel(steps, dataset) {
  const whole = buildModel(steps, dataset);
  const leaking = leakingCount(steps);
  if (leaking === 0) return { whole, model: whole, prepare: (X) => X, warnings: [] };
  const cut = leakingIn(steps, whole.steps.length);
  const leaky = new Pipeline(whole.steps.slice(0, cut));
  leaky.fit(dataset.X, dataset.y, { sampleWeight: leaky._takesWeights ? dataset.roleValues.weights : null });
  const { type } = steps[leaking - 1];
  const leak = warning(
    "leak",
    `${type}${cut > 1 ? ", with the steps before it," : ""} is fitted on all rows, so it has seen the held-out ` +
      "ones and their scores may be too good.",
    { values: { cause: "all-rows", type }, remedies: [{ action: "fit-on-training-rows" }] },
  );
  return {
    whole,
    model: new Pipeline(whole.steps.slice(cut)),
    prepare: (X) => leaky.transform(X),
    warnings: [leak, ...leaky.warnings],
  };
}

/**
 * The fit on the training rows that is still to do. A model with epochs tracks its loss on the validation rows.
 * @param {Step[]} steps
 * @param {Dataset} dataset
 * @param {Pick<Parts, "train" | "validation">} parts
 */
export function pendingFit(steps, dataset, { train, validation }) {
  const { whole, model, prepare, warnings } = stageModel(steps, dataset);
  // A pipeline of transformers would be content if any one of them took the weights.
  if (model._role === "transformer") model._last._trainingWeights(train.weights ?? null, train.X.rows);
  const job = advising(whole, () => ({
    model,
    X: prepare(train.X),
    y: train.y,
    options: {
      ...fitOptionsFor(model, train),
      ...(validation &&
        taskOf(steps) && {
          validation: { X: prepare(validation.X), y: validation.y, sampleWeight: validation.weights },
        }),
    },
  }));
  function finish() {
    whole.warnings = [...warnings, ...model.warnings].map((doubt) => withPossibleRemedies(doubt, whole));
    return whole;
  }
  return { whole, job, finish };
}

/**
 * @param {Parameters<typeof pendingFit>} given
 * @returns {Pipeline} It takes rows of `dataset.X`.
 */
export function fitModel(...given) {
  const { whole, job, finish } = pendingFit(...given);
  advising(whole, () => job.model.fit(job.X, job.y, job.options));
  return finish();
}

const DIAGNOSTICS = ["rank", "nIter", "converged", "objective", "logMarginalLikelihood"];

/**
 * What a fit says about itself, so far as its model reports these.
 * @param {Pipeline} model
 * @returns {{ steps: string[], calibration?: string, threshold?: number, targetTransform?: string,
 *   nFeatures: number, rank?: number, nIter?: number, converged?: boolean,
 *   objective?: number, logMarginalLikelihood?: number, supportVectors?: number, zeroWeights?: number,
 *   eigenvalues?: number[], explainedVarianceRatio?: number[] }}
 */
export function describeFit(model) {
  const last = unwrapped(model._last);
  const options = Object.assign({}, ...wrappersOf(model).map((wrapper) => wrapper._own));
  const {
    method: calibration,
    threshold = model._last.bestThreshold,
    transformer: targetTransform,
  } = options;
  const { weights, kernel } = last._expansion();
  const reported = DIAGNOSTICS.filter((name) => ["number", "boolean"].includes(typeof last[name]));
  return {
    steps: model.steps.map(unwrapped).map(typeOf),
    ...(calibration && { calibration }),
    ...(threshold !== undefined && { threshold }),
    ...(targetTransform && { targetTransform }),
    nFeatures: last.nFeaturesIn,
    ...Object.fromEntries(reported.map((name) => [name, last[name]])),
    ...(last.support && { supportVectors: last.support.length }),
    ...(last.eigenvalues && {
      eigenvalues: [...last.eigenvalues],
      explainedVarianceRatio: [...last.explainedVarianceRatio],
    }),
    ...(!kernel && {
      zeroWeights: weights.data.filter((/** @type {number} */ weight) => weight === 0).length,
    }),
  };
}
