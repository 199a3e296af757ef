// What KernelRidge and KernelRidgeClassifier share.
import { compute, LARGEST_CONDITION, output } from "../../core/compute.js";
import { copyOf, Matrix } from "../../core/matrix.js";
import { raise, readable, SCALE_FEATURES } from "../../core/remedies.js";
import { number } from "../../core/schema.js";
import { damaged, matrix, optional, scalar } from "../../core/state.js";
import { Batch } from "../batch.js";
import {
  kernelCode,
  pairwiseSchema,
  resolveGamma,
  reviewKernel,
  trainingInput,
  traitsOf,
} from "../kernels/index.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Fields } from "../../wasm/structs.js"
 * @import { PathPoint } from "../predictor.js"
 */

export const kernelRidgeSchema = {
  ...pairwiseSchema,
  alpha: number({
    default: 1,
    min: 0,
    slider: { min: 1e-6, max: 1000, log: true },
    simpler: "higher",
    help: "The penalty on complexity (lambda): larger values give a smoother fit.",
  }),
};

/** @param {number | string} outputs */
export const kernelRidgeLayout = (outputs) => ({
  gamma: scalar(),
  centers: optional(matrix("rows", "features")),
  dualCoef: matrix(outputs, "rows"),
});

/**
 * What is regressed on. The first two have a row, or an entry, for each output.
 * @typedef {{ targets: Matrix, intercepts: Float64Array, weights: Weights }} Regression
 */

/**
 * @param {Fields<"ks_ridge_report">} report
 * @param {number} rows
 * @param {number} alpha
 * @param {Warn} warn
 */
function warnIfDoubtful({ used_fallback: usedFallback, rank, condition }, rows, alpha, warn) {
  const smoother = raise("alpha", alpha, 1e-3);
  const remedies = [smoother, SCALE_FEATURES];
  if (usedFallback && rank === rows) {
    warn(
      "not-positive-definite",
      "The kernel matrix is not positive definite, so this is an exact solution but not a minimum of the ridge " +
        "objective.",
      { values: { cause: "not-a-minimum" }, remedies: [smoother, { action: "change", param: "kernel" }] },
    );
  } else if (usedFallback) {
    warn(
      "ill-conditioned",
      `The kernel matrix is singular or ill-conditioned (rank ${rank} of ${rows}), so the minimum-norm ` +
        "solution was used.",
      { values: { cause: "singular", rank, fullRank: rows }, remedies },
    );
  } else if (condition > LARGEST_CONDITION) {
    const problem = `The kernel matrix is ill-conditioned (about ${readable(condition)}), so the fit may be inaccurate.`;
    warn("ill-conditioned", problem, { values: { cause: "condition", condition }, remedies });
  }
}

/**
 * A fit for each alpha.
 * @param {Params<typeof kernelRidgeSchema>} params
 * @param {Matrix} X
 * @param {Regression} regression
 * @param {Float64Array} alphas
 */
function fitAlphas(params, X, { targets, intercepts, weights }, alphas) {
  const kernel = { ...params, gamma: resolveGamma(params, X, weights) };
  const batch = new Batch("ks_ridge_report", { fits: alphas.length, outputs: targets.rows, width: X.rows });
  batch.intercepts = batch.intercepts.map((_, row) => intercepts[row % targets.rows]);
  const input = trainingInput(kernel, X);
  const warnOfKernel = reviewKernel(kernel, input);
  const problem = /** @type {const} */ ([input, kernelCode(kernel), weights, targets, alphas.length, alphas]);
  compute("kernel_ridge_fit", ...problem, output(batch.weights), output(batch.reports));
  /** @type {(fit: number, warn: Warn) => void} */
  const review = (fit, warn) => {
    warnOfKernel(warn);
    warnIfDoubtful(batch.report(fit), X.rows, alphas[fit], warn);
  };
  return { kernel, centers: traitsOf(params).isGiven ? null : X, batch, review };
}

/**
 * @param {Params<typeof kernelRidgeSchema>} params
 * @param {Matrix} X
 * @param {Regression} regression
 * @param {Warn} warn
 */
export function solveKernelRidge(params, X, regression, warn) {
  const { kernel, centers, batch, review } = fitAlphas(params, X, regression, Float64Array.of(params.alpha));
  review(0, warn);
  return { gamma: kernel.gamma, centers: centers && copyOf(centers), dualCoef: batch.weights };
}

/**
 * @param {Params<typeof kernelRidgeSchema>[]} settings
 * @param {Matrix} X
 * @param {Regression} regression
 * @param {Matrix} XHeldOut
 * @returns {PathPoint[]}
 */
export function kernelRidgePath(settings, X, regression, XHeldOut) {
  const alphas = Float64Array.from(settings, ({ alpha }) => alpha);
  const { kernel, centers, batch, review } = fitAlphas(settings[0], X, regression, alphas);
  return batch.points(XHeldOut, review, { kernel, centers });
}

/**
 * A fit on the counted rows as one on all of X, where the others have the coefficient 0.
 * @template {{ centers: Matrix | null, dualCoef: Matrix }} S
 * @param {S} state
 * @param {Int32Array} counted
 * @param {Matrix} X
 * @returns {S}
 */
export function withAllCenters(state, counted, X) {
  const dualCoef = new Matrix(state.dualCoef.rows, X.rows);
  for (const [at, value] of state.dualCoef.data.entries()) {
    dualCoef.data[Math.floor(at / counted.length) * X.rows + counted[at % counted.length]] = value;
  }
  return { ...state, centers: state.centers && copyOf(X), dualCoef };
}

/**
 * Checks a loaded kernel model: only a precomputed kernel goes without centres, and then has a weight a column.
 * @param {unknown} kernel
 * @param {{ nFeaturesIn: number, gamma: number, centers: Matrix | null, dualCoef: Matrix }} state
 */
export function checkCenters(kernel, { nFeaturesIn, gamma, centers, dualCoef }) {
  const consistent = traitsOf({ kernel }).isGiven
    ? centers === null && dualCoef.cols === nFeaturesIn
    : centers !== null;
  if (!consistent) throw damaged("state.centers does not suit its kernel");
  if (gamma <= 0) throw damaged(`state.gamma is ${gamma}`);
}
