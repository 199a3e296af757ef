// The Gaussian process classifier's fit: Laplace's approximation, for each class against the rest.
import { compute, fromStruct, output, toStruct, updated } from "../../core/compute.js";
import { copyOf, Matrix, rowOf } from "../../core/matrix.js";
import { asFormula } from "../kernels/editing.js";
import { kernelCode, resolveGamma, reviewKernel, trainingInput, traitsOf } from "../kernels/index.js";
import { warnOfOutcome } from "./doubts.js";
import { asGiven, chosenParams, kernelOf, tunedCount, tuneFormula } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { Kernel } from "../kernels/traits.js"
 * @import { KernelSettings } from "./schema.js"
 * @import { Choice } from "./solve.js"
 */

/**
 * Labels of 0 and 1 for each output: the second of two classes, or each of more.
 * @param {ClassTarget} target
 */
export const labelsOf = ({ classes, codes }) =>
  (classes.length === 2 ? [1] : [...classes.keys()]).map((own) =>
    Float64Array.from(codes, (code) => Number(code === own)),
  );

/**
 * A named kernel is tuned as its formula, from a length scale that suits the rows.
 * @param {KernelSettings} params
 * @param {Matrix} X
 * @param {Float64Array} labels
 * @returns {{ choice: Choice, outcome: number }}
 */
function maximiseLikelihood(params, X, labels) {
  if (traitsOf(params).isUsersOwn) return tuneFormula(params, X, labels, { hasLabels: true });
  const lengthScale = 1 / Math.sqrt(resolveGamma({ kernel: "rbf", gamma: "scale" }, X));
  const formula = { ...params, ...asFormula({ ...params, lengthScale, signalVariance: 1 }) };
  const { choice, outcome } = tuneFormula(formula, X, labels, { hasLabels: true });
  const { l, signal } = chosenParams(formula, choice);
  return { choice: { ...asGiven(params), lengthScale: Number(l), signalVariance: Number(signal) }, outcome };
}

/**
 * @param {Kernel} kernel
 * @param {Choice} choice
 * @param {Matrix} input From `trainingInput`.
 * @param {Float64Array} labels
 */
export function findMode(kernel, { signalVariance }, input, labels) {
  const [weights, roots, report] = [
    labels.slice(),
    new Float64Array(labels.length),
    toStruct("ks_process_report"),
  ];
  compute(
    "laplace_fit",
    input,
    kernelCode(kernel),
    signalVariance,
    updated(weights),
    output(roots),
    output(report),
  );
  return { ...fromStruct("ks_process_report", report), weights, roots };
}

/**
 * @param {KernelSettings} params
 * @param {Matrix} X
 * @param {ClassTarget} target
 * @param {Warn} warn
 */
export function solveLaplace(params, X, target, warn) {
  const outputs = labelsOf(target);
  const state = {
    lengthScales: new Float64Array(outputs.length),
    signalVariances: new Float64Array(outputs.length),
    noiseVariances: new Float64Array(outputs.length),
    tunedValues: new Matrix(outputs.length, params.optimize ? tunedCount(params) : 0),
    logMarginalLikelihood: 0,
    centers: copyOf(X),
    dualCoef: new Matrix(outputs.length, X.rows),
    curvatureRoots: new Matrix(outputs.length, X.rows),
  };
  const outcomes = new Set();
  for (const [o, labels] of outputs.entries()) {
    const { choice, outcome } = params.optimize
      ? maximiseLikelihood(params, X, labels)
      : { choice: asGiven(params), outcome: 0 };
    const kernel = kernelOf(params, choice);
    const input = trainingInput(kernel, X);
    const { log_likelihood, noise, weights, roots } = findMode(kernel, choice, input, labels);
    // The core adds noise only to what is no kernel, and one warning speaks for all the classes.
    if (noise > 0 && !state.noiseVariances.some(Boolean)) reviewKernel(kernel, input)(warn);
    outcomes.add(outcome);
    state.lengthScales[o] = choice.lengthScale;
    state.signalVariances[o] = choice.signalVariance;
    state.noiseVariances[o] = noise;
    state.logMarginalLikelihood += log_likelihood / outputs.length;
    rowOf(state.tunedValues, o).set(choice.tunedValues);
    rowOf(state.dualCoef, o).set(weights);
    rowOf(state.curvatureRoots, o).set(roots);
  }
  for (const outcome of outcomes) warnOfOutcome(outcome, warn);
  return state;
}
