import {
  checkKernel,
  KernelscopeError,
  stageModel,
  tagsOf,
  toWarning,
  traitsOf,
} from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { derived } from "../worker/cache.js";
import { originsOf } from "../worker/origins.js";
import { featureNames } from "../worker/projection.js";

/**
 * @import { Matrix } from "../../../js/inspect/index.js"
 * @import { Run } from "../worker/run.js"
 */

/** The library checks no more rows than this. */
const MOST_CHECKED = 1000;

/**
 * The training rows as a step gets them. That step is not fitted, since a formula that is no kernel may have no fit.
 * @param {Run} run
 * @param {number} index
 */
function inputOf({ experiment: { steps }, dataset, allParts }, index) {
  const before = [...steps.slice(0, index), { type: steps[index].type }];
  return derived(allParts, `input ${keyOf(before)}`, () => {
    const { whole, model, prepare } = stageModel(before, dataset);
    const { X, y } = allParts.train;
    let rows = prepare(X);
    for (const step of model.steps.slice(0, -1)) {
      step.fit(rows, y);
      rows = step.transform(rows);
    }
    return { rows, features: featureNames(dataset, whole.steps.slice(0, -1)) };
  });
}

/**
 * @param {Run} run
 * @param {{ type: string } & Record<string, any>} step
 * @param {Matrix} rows
 */
function verdictOf(run, step, rows) {
  const values =
    tagsOf(step).likelihood && step.optimize ? [run.predictor.kernelParams].flat()[0] : step.kernelParams;
  const { gamma, degree, coef0, ...kernelParams } = { ...values };
  const kernel = {
    kernel: step.kernel,
    kernelParams,
    gamma: step.gamma ?? gamma ?? null,
    degree: step.degree ?? degree ?? 1,
    coef0: step.coef0 ?? coef0 ?? 0,
  };
  if (traitsOf(kernel).isDefinite(kernel)) return { isProven: /** @type {const} */ (true) };
  const { witness, ...found } = checkKernel(rows, kernel);
  const inData = (/** @type {number} */ at) => run.allParts.train.rows[at];
  return {
    ...found,
    checked: Math.min(rows.rows, MOST_CHECKED),
    witness: witness && {
      ...witness,
      rows: witness.rows.map(inData),
      numbers: witness.rows.map((at) => originsOf(run).numbers[inData(at)]),
    },
  };
}

/**
 * Whether a step's formula is a kernel on the training rows, and the features that it sees. A witness's rows are the
 * dataset's. With no verdict, `failure` says why.
 * @param {Run} run
 * @param {{ step: number }} options
 */
export default function kernelCheck(run, { step: index }) {
  const { steps } = run.experiment;
  const { rows, features } = inputOf(run, index);
  const verdict = () => {
    try {
      return { verdict: verdictOf(run, steps[index], rows), failure: null };
    } catch (error) {
      if (error instanceof KernelscopeError) return { verdict: null, failure: toWarning(error) };
      throw error;
    }
  };
  return { features, ...derived(rows, keyOf(steps[index]), verdict) };
}
