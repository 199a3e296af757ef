// What KernelRidge and KernelRidgeClassifier share.
import { compute, output, updated } from "../../core/compute.js";
import { copyOf } from "../../core/matrix.js";
import { number } from "../../core/schema.js";
import { damaged, matrix, optional, scalar } from "../../core/state.js";
import { kernelCode, pairwiseSchema, resolveGamma, trainingInput } from "../kernel.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 */

export const kernelRidgeSchema = {
  ...pairwiseSchema,
  alpha: number({
    default: 1,
    min: 0,
    slider: { min: 1e-6, max: 1000, log: true },
    help: "The penalty on complexity (lambda): larger values give a smoother fit.",
  }),
};

/** @param {number | string} outputs */
export const kernelRidgeLayout = (outputs) => ({
  gamma: scalar(),
  centers: optional(matrix("rows", "features")),
  dualCoef: matrix(outputs, "rows"),
});

/** Past this, fewer than three digits of the coefficients can be trusted. */
const LARGEST_CONDITION = 1e13;

/**
 * @param {Params<typeof kernelRidgeSchema>} params
 * @param {Matrix} X
 * @param {Matrix} targets A row for each output. It becomes `dualCoef`.
 * @param {Warn} warn
 */
export function solveKernelRidge(params, X, targets, warn) {
  const kernel = { ...params, gamma: resolveGamma(params, X) };
  const report = new Float64Array(3);
  const input = trainingInput(kernel, X);
  compute("kernel_ridge_fit", input, kernelCode(kernel), params.alpha, updated(targets), output(report));

  const [usedFallback, rank, condition] = report;
  const remedy = `Raise alpha above ${params.alpha}, or scale the features.`;
  if (usedFallback && rank === X.rows) {
    warn(
      "not-positive-definite",
      "The kernel matrix is not positive definite, so this is an exact solution but not a minimum of the ridge " +
        `objective. Raise alpha above ${params.alpha}, or choose another kernel.`,
    );
  } else if (usedFallback) {
    warn(
      "ill-conditioned",
      `The kernel matrix is singular or ill-conditioned (rank ${rank} of ${X.rows}), so the minimum-norm ` +
        `solution was used. ${remedy}`,
    );
  } else if (condition > LARGEST_CONDITION) {
    warn(
      "ill-conditioned",
      `The kernel matrix is ill-conditioned (about ${condition.toExponential(0)}), so the fit may be inaccurate. ${remedy}`,
    );
  }
  return {
    gamma: kernel.gamma,
    centers: params.kernel === "precomputed" ? null : copyOf(X),
    dualCoef: targets,
  };
}

/**
 * Checks a loaded kernel model: only a precomputed kernel goes without centres, and then has a weight a column.
 * @param {unknown} kernel
 * @param {{ nFeaturesIn: number, gamma: number, centers: Matrix | null, dualCoef: Matrix }} state
 */
export function checkCenters(kernel, { nFeaturesIn, gamma, centers, dualCoef }) {
  const consistent =
    kernel === "precomputed" ? centers === null && dualCoef.cols === nFeaturesIn : centers !== null;
  if (!consistent) throw damaged("state.centers does not suit its kernel");
  if (gamma <= 0) throw damaged(`state.gamma is ${gamma}`);
}
