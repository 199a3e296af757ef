// What kernel ridge would say of each row had it been fitted on all the others, from one factorisation.
import { compute, output, updated } from "../../core/compute.js";
import { collectWarnings } from "../../core/errors.js";
import { Matrix, takeRows, transposed } from "../../core/matrix.js";
import { kernelCode, resolveGamma, reviewKernel, trainingInput, traitsOf } from "../kernels/index.js";

/**
 * @import { Params } from "../../core/schema.js"
 * @import { Kernel } from "../kernels/traits.js"
 * @import { PathPoint } from "../predictor.js"
 * @import { kernelRidgeSchema, Regression } from "./solve.js"
 */

/** Up to this condition of K + alpha I, the closed form and a refit agree to about seven digits. */
const LARGEST_TRUSTED = 1e9;

/**
 * @param {Kernel} kernel
 * @param {Matrix} input From `trainingInput`.
 * @param {Regression} regression
 * @param {Float64Array} alphas
 */
export function solveLeftOut(kernel, input, { targets, intercepts, weights }, alphas) {
  const eigenvalues = new Float64Array(input.rows);
  const [degreesOfFreedom, conditions, meanSquaredErrors] = [alphas.slice(), alphas.slice(), alphas.slice()];
  const leftOut = new Matrix(alphas.length * targets.rows, input.rows);
  compute(
    "leave_one_out",
    input,
    kernelCode(kernel),
    weights,
    targets,
    alphas.length,
    alphas,
    output(eigenvalues),
    output(degreesOfFreedom),
    output(conditions),
    output(leftOut),
    output(meanSquaredErrors),
  );
  const values = Array.from(alphas, (_, k) => {
    const outputs = Array.from({ length: targets.rows }, (_, row) => k * targets.rows + row);
    const raw = transposed(takeRows(leftOut, outputs));
    compute("unstandardise", updated(raw), intercepts, null);
    return raw;
  });
  return { values, eigenvalues, degreesOfFreedom, conditions, meanSquaredErrors };
}

/**
 * @param {Params<typeof kernelRidgeSchema>[]} settings They differ only in alpha.
 * @param {Matrix} X
 * @param {Regression} regression
 * @returns {PathPoint[]} Null where refitting could give another answer, or a warning of its own.
 */
export function kernelRidgeLeftOut(settings, X, regression) {
  const [params] = settings;
  // Such a gamma is learned from the training rows, so each fold has its own kernel.
  if (params.gamma === "scale" && traitsOf(params).params.includes("gamma")) return [];
  const kernel = { ...params, gamma: resolveGamma(params, X) };
  const input = trainingInput(kernel, X);
  const { warnings, warn } = collectWarnings();
  reviewKernel(kernel, input)(warn);
  if (warnings.length > 0) return [];
  const alphas = Float64Array.from(settings, ({ alpha }) => alpha);
  const { values, eigenvalues, conditions } = solveLeftOut(kernel, input, regression, alphas);
  return values.map((raw, k) => {
    const isSound = eigenvalues[X.rows - 1] + alphas[k] > 0 && conditions[k] < LARGEST_TRUSTED;
    return isSound ? { raw, warnings: [] } : null;
  });
}
