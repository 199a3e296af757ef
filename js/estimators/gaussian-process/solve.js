// The Gaussian process's kernel, and its fit.
import { BLOCK_ROWS } from "../../core/blocks.js";
import { compute, fromStruct, output, overflow, toStruct, updated } from "../../core/compute.js";
import { KernelscopeError } from "../../core/errors.js";
import { asRow, copyOf, Matrix } from "../../core/matrix.js";
import { smoothnessNames } from "../../formula/vocabulary.js";
import { usedNames } from "../kernels/formula.js";
import { kernelCode, reviewKernel, trainingInput, traitsOf } from "../kernels/index.js";
import { isComputedInCore } from "../kernels/traits.js";
import { warnOfDoubts } from "./doubts.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Kernel } from "../kernels/traits.js"
 * @import { KernelSettings, ProcessParams } from "./schema.js"
 *
 * @typedef {{ lengthScale: number, signalVariance: number, noiseVariance: number, tunedValues: Float64Array }} Choice
 *   What `optimize` may change. `tunedValues` has the numbers of `tunedNames`, or none if they are as given.
 */

/** @param {KernelSettings} params */
export function tunedNames(params) {
  const names = usedNames(params);
  const fixed = names.length > 0 ? smoothnessNames(String(params.kernel)) : [];
  return names.filter((name) => !fixed.includes(name));
}

/** @param {KernelSettings} params */
export const tunedCount = (params) => tunedNames(params).flatMap((name) => params.kernelParams[name]).length;

/** @param {KernelSettings & { noiseVariance?: number }} params @returns {Choice} */
export const asGiven = (params) => ({
  lengthScale: params.lengthScale,
  signalVariance: traitsOf(params).isUsersOwn ? 1 : params.signalVariance,
  noiseVariance: params.noiseVariance ?? 0,
  tunedValues: new Float64Array(0),
});

/** @param {KernelSettings} params @param {Choice} choice */
export function chosenParams(params, { tunedValues }) {
  const chosen = structuredClone(/** @type {Record<string, number | number[]>} */ (params.kernelParams));
  const waiting = Array.from(tunedValues);
  for (const name of waiting.length > 0 ? tunedNames(params) : []) {
    const given = chosen[name];
    chosen[name] = Array.isArray(given) ? waiting.splice(0, given.length) : Number(waiting.shift());
  }
  return chosen;
}

/** RBF is the limit of Matern's kernels. @param {ProcessParams} params */
const smoothnessOf = (params) => (traitsOf(params).isGaussian ? Infinity : params.nu);

/**
 * The kernel without `signalVariance`. A named one is as `ks_correlation_kernel` makes it.
 * @param {KernelSettings} params
 * @param {Choice} choice
 * @returns {Kernel}
 */
export function kernelOf(params, choice) {
  const { kernel, nu } = params;
  const { isUsersOwn, isGaussian } = traitsOf(params);
  if (isUsersOwn)
    return /** @type {Kernel} */ (
      /** @type {unknown} */ ({ kernel, kernelParams: chosenParams(params, choice) })
    );
  const gamma = (isGaussian ? 0.5 : 2 * nu) / (choice.lengthScale * choice.lengthScale);
  if (!(gamma > 0 && gamma < Infinity)) throw overflow();
  return { kernel, gamma, degree: Math.floor(nu), coef0: 0 };
}

/**
 * For how many rows at a time to find variances. Each block costs a factorisation, so there is only one, unless a
 * kernel function's values have to be held for it.
 * @param {KernelSettings} params
 * @param {Matrix} centers
 */
export const varianceRows = (params, centers) =>
  isComputedInCore(params) ? Infinity : Math.max(BLOCK_ROWS, centers.rows);

/**
 * Maximises the likelihood over the names of a formula.
 * @param {KernelSettings & { noiseVariance?: number }} params
 * @param {Matrix} X
 * @param {Float64Array} y
 * @param {{ hasLabels: boolean }} options
 * @returns {{ choice: Choice, outcome: number }}
 */
export function tuneFormula(params, X, y, { hasLabels }) {
  if (typeof params.kernel === "function") {
    throw new KernelscopeError(
      "invalid-option",
      `GaussianProcess${hasLabels ? "Classifier" : "Regressor"}: optimize is true, but a function has no names to tune. ` +
        "Write the kernel as a formula.",
    );
  }
  const given = asGiven(params);
  const [tunedValues, outcome] = [new Float64Array(tunedCount(params)), new Int32Array(1)];
  if (tunedValues.length > 0) {
    const kernel = kernelOf(params, given);
    compute(
      "process_choose_numbers",
      trainingInput(kernel, X),
      y,
      hasLabels,
      kernelCode(kernel, tunedNames(params)),
      given.noiseVariance,
      tunedValues.length,
      output(tunedValues),
      output(outcome),
    );
  }
  return { choice: { ...given, tunedValues }, outcome: outcome[0] };
}

/**
 * @param {ProcessParams} params
 * @param {Matrix} X
 * @param {Float64Array} y
 * @returns {{ choice: Choice, outcome: number }}
 */
function maximiseLikelihood(params, X, y) {
  if (traitsOf(params).isUsersOwn) return tuneFormula(params, X, y, { hasLabels: false });
  const { lengthScale: length_scale, signalVariance: signal, noiseVariance: noise } = params;
  const scales = toStruct("ks_process_scales", { nu: smoothnessOf(params), length_scale, signal, noise });
  const outcome = new Int32Array(1);
  compute("process_choose_scales", X, y, updated(scales), output(outcome));
  const found = fromStruct("ks_process_scales", scales);
  const chosen = {
    lengthScale: found.length_scale,
    signalVariance: found.signal,
    noiseVariance: found.noise,
  };
  return { choice: { ...asGiven(params), ...chosen }, outcome: outcome[0] };
}

/**
 * The targets as a column, standardised if `normalizeY` says so.
 * @param {ProcessParams} params
 * @param {Float64Array} y
 */
export function targetsOf({ normalizeY }, y) {
  const [targets, mean, scale] = [new Matrix(y.length, 1, y.slice()), Float64Array.of(0), Float64Array.of(1)];
  if (normalizeY) {
    compute("scaler_fit", targets, null, output(mean), output(scale));
    compute("standardise", updated(targets), mean, scale);
  }
  return { targets, mean, scale };
}

/**
 * @param {Kernel} kernel
 * @param {Choice} choice
 * @param {Matrix} input From `trainingInput`.
 * @param {Float64Array} targets They become the weights.
 */
export function fitWeights(kernel, { signalVariance, noiseVariance }, input, targets) {
  const report = toStruct("ks_process_report");
  compute(
    "process_fit",
    input,
    kernelCode(kernel),
    signalVariance,
    noiseVariance,
    updated(targets),
    output(report),
  );
  return fromStruct("ks_process_report", report);
}

/**
 * @param {ProcessParams} params
 * @param {Matrix} X
 * @param {Float64Array} y
 * @param {Warn} warn
 */
export function solveProcess(params, X, y, warn) {
  const { targets, mean, scale } = targetsOf(params, y);
  const { choice, outcome } = params.optimize
    ? maximiseLikelihood(params, X, targets.data)
    : { choice: asGiven(params), outcome: 0 };
  const kernel = kernelOf(params, choice);
  const input = trainingInput(kernel, X);
  reviewKernel(kernel, input)(warn);
  const { log_likelihood, condition, noise } = fitWeights(kernel, choice, input, targets.data);
  compute("unstandardise", updated(targets), null, scale);
  warnOfDoubts(params, { outcome, noiseVariance: noise, condition }, warn);
  return {
    ...choice,
    noiseVariance: noise,
    logMarginalLikelihood: log_likelihood,
    targetMean: mean[0],
    targetScale: scale[0],
    centers: copyOf(X),
    dualCoef: asRow(targets.data),
  };
}
