// What LinearRegression, Ridge and RidgeClassifier share.
import { compute, output, updated } from "../../core/compute.js";
import { Matrix, takeRows, transposed } from "../../core/matrix.js";
import { raise, SCALE_FEATURES } from "../../core/remedies.js";
import { boolean, number } from "../../core/schema.js";
import { matrix, vector } from "../../core/state.js";
import { Batch } from "../batch.js";
import { fitByBlocks, rowsPerBlock } from "./moments.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Fields } from "../../wasm/structs.js"
 * @import { PathPoint } from "../predictor.js"
 */

/**
 * @typedef {object} RidgeProblem
 * @property {Matrix} X
 * @property {Matrix} targets A row for each output.
 * @property {boolean} fitIntercept
 * @property {Weights} rowWeights
 * @property {number} [cut] Subtracted from every intercept.
 */

export const fitInterceptParam = boolean({
  default: true,
  help: "Whether to fit a constant term. Without one the fit passes through the origin.",
});

export const ridgeSchema = {
  alpha: number({
    default: 1,
    min: 0,
    slider: { min: 1e-6, max: 1000, log: true },
    simpler: "higher",
    help: "The penalty on the squared weights (lambda): larger values shrink them toward zero.",
  }),
  fitIntercept: fitInterceptParam,
};

/** @param {number | string} outputs */
export const linearLayout = (outputs) => ({
  weights: matrix(outputs, "features"),
  intercepts: vector(outputs),
});

/**
 * Warns if the fit falls short of the true minimum.
 * @param {Fields<"ks_linear_report">} report
 * @param {Matrix} X
 * @param {Remedy[]} remedies Besides scaling.
 * @param {Warn} warn
 */
export function warnIfInexact({ rank, is_inexact: isInexact }, X, remedies, warn) {
  if (!isInexact) return;
  const fullRank = Math.min(X.rows, X.cols);
  warn(
    "ill-conditioned",
    `The features are ill-conditioned (rank ${rank} of ${fullRank}): they are nearly dependent ` +
      "or differ greatly in size, so part of what they say about the target was lost.",
    { values: { cause: "dependent-features", rank, fullRank }, remedies: [SCALE_FEATURES, ...remedies] },
  );
}

/**
 * A fit for each alpha.
 * @param {RidgeProblem} problem
 * @param {number[]} alphas
 */
function ridgeFits(problem, alphas) {
  const { X, targets, fitIntercept, rowWeights, cut = 0 } = problem;
  const batch = new Batch("ks_linear_report", { fits: alphas.length, outputs: targets.rows, width: X.cols });
  const penalties = Float64Array.from(alphas);
  const blockRows = alphas.includes(0) ? 0 : rowsPerBlock(problem);
  if (!blockRows || !fitByBlocks(problem, blockRows, penalties, batch))
    compute("ridge_fit", X, targets, rowWeights, fitIntercept, alphas.length, penalties, ...batch.results);
  batch.intercepts = batch.intercepts.map((intercept) => intercept - cut);
  /** @type {(fit: number, warn: Warn) => void} */
  const review = (fit, warn) =>
    warnIfInexact(batch.report(fit), X, [raise("alpha", alphas[fit], 1e-3)], warn);
  return { batch, review };
}

/**
 * @param {RidgeProblem} problem
 * @param {number} alpha
 * @param {Warn} warn
 */
export function solveRidge(problem, alpha, warn) {
  const { batch, review } = ridgeFits(problem, [alpha]);
  review(0, warn);
  return { weights: batch.weights, intercepts: batch.intercepts };
}

/**
 * @param {RidgeProblem} problem
 * @param {Matrix} XHeldOut
 * @param {Record<string, any>[]} settings
 * @returns {PathPoint[]}
 */
export function ridgePath(problem, XHeldOut, settings) {
  const alphas = settings.map(({ alpha }) => alpha);
  const { batch, review } = ridgeFits(problem, alphas);
  return batch.points(XHeldOut, review);
}

/**
 * What each setting would say of each row had it been fitted on all the others; NaN where only a refit can tell.
 * @param {RidgeProblem} problem
 * @param {Record<string, any>[]} settings
 * @returns {PathPoint[]}
 */
export function ridgeLeftOut({ X, targets, fitIntercept, rowWeights, cut = 0 }, settings) {
  const alphas = Float64Array.from(settings, ({ alpha }) => alpha);
  const leftOut = new Matrix(alphas.length * targets.rows, X.rows);
  compute(
    "ridge_leave_one_out",
    X,
    targets,
    rowWeights,
    fitIntercept,
    alphas.length,
    alphas,
    output(leftOut),
  );
  return settings.map((_, k) => {
    const outputs = Array.from({ length: targets.rows }, (_, row) => k * targets.rows + row);
    const raw = transposed(takeRows(leftOut, outputs));
    compute("unstandardise", updated(raw), new Float64Array(targets.rows).fill(0 - cut), null);
    return { raw, warnings: [] };
  });
}
