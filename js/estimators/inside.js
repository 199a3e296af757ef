// A look inside a fitted kernel model. It may be bare, in a pipeline or in a refitted search; rows are given as for
// its `predict`, and pass through its fitted steps.

import { compute, LARGEST_CONDITION, output, updated } from "../core/compute.js";
import { KernelscopeError, warning } from "../core/errors.js";
import { toVector } from "../core/input.js";
import { copyOf, Matrix } from "../core/matrix.js";
import { readable } from "../core/remedies.js";
import { finite } from "../core/transformer.js";
import { toWeights } from "../core/weights.js";
import { accuracyScore, meanSquaredError } from "../metrics/index.js";
import { typeOf } from "./compose/delegate.js";
import {
  inFittedUnits,
  inTargetUnits,
  isCalibrated,
  levelOf,
  splitAtExpansion,
  stepsOf,
  wrappersOf,
} from "./compose/unpack.js";
import { evaluate } from "./expansion.js";
import { solveLeftOut } from "./kernel-ridge/leave-one-out.js";
import { verdictOn } from "./kernels/check.js";
import { gram, kernelCode, trainingInput, traitsOf } from "./kernels/index.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { LabelsLike } from "../core/labels.js"
 * @import { WeightOptions } from "../core/weights.js"
 * @import { Model } from "./compose/delegate.js"
 * @import { Expansion } from "./expansion.js"
 */

/** @param {Model} model */
function kernelPartOf(model) {
  const steps = stepsOf(model);
  const { before, expansion: found } = splitAtExpansion(steps);
  const expansion = found?.dual?.() ?? found;
  if (!expansion?.kernel) return undefined;
  const last = steps[steps.length - 1];
  const reader = steps[before.length];
  /** @type {(X: MatrixLike) => Matrix} The rows as the kernel sees them. */
  const prepare = (X) => reader._rows(before.reduce((rows, step) => step.transform(rows), X));
  return { expansion, kernel: expansion.kernel, last, prepare };
}

/**
 * Whether the model is a sum over training rows, so that `contributions`, `gramOf` and `spectrumOf` apply.
 * @param {Model} model
 */
export const hasKernel = (model) => kernelPartOf(model) !== undefined;

/**
 * Whether `leaveOneOut` applies.
 * @param {Model} model
 */
export const hasLeaveOneOut = (model) => stepsOf(model).at(-1)?._regression !== undefined;

/** @param {Model} model @param {string} lack @param {string} remedy */
const unsupported = (model, lack, remedy) =>
  new KernelscopeError(
    "not-supported",
    `${typeOf(stepsOf(model).at(-1) ?? model)} has no ${lack}. ${remedy}`,
    { values: { cause: "lack", lack } },
  );

/** @param {Model} model */
export function openKernel(model) {
  const part = kernelPartOf(model);
  if (part) return part;
  throw unsupported(model, "kernel", "Choose a kernel model, or put KernelFeatures before a linear one.");
}

/**
 * How the last step's values become the target or, if `isLog`, its logarithm: `offset` plus `scale` times them.
 * @param {Model} model
 * @returns {{ offset: number, scale: number, isLog: boolean }}
 */
export function unitsOf(model) {
  const transforms = wrappersOf(model).filter((wrapper) => wrapper._inTargetUnits);
  if (transforms.length === 0) return { offset: 0, scale: 1, isLog: false };
  if (transforms.length === 1 && transforms[0]._units) return transforms[0]._units;
  throw unsupported(model, "sum in the target's units", 'Use the transformer "standardize" or "log".');
}

/**
 * An expansion of the model's last step, such that it sums to the target, or to its logarithm.
 * @param {Model} model
 * @param {Expansion} expansion
 * @returns {Expansion}
 */
export function expansionInUnits(model, expansion) {
  const { offset, scale } = unitsOf(model);
  if (offset === 0 && scale === 1) return expansion;
  const [weights, intercepts] = [copyOf(expansion.weights), expansion.intercepts.slice()];
  /** @type {(values: Float64Array, shift: Float64Array | null) => void} */
  const rescale = (values, shift) =>
    compute("unstandardise", updated(new Matrix(values.length, 1, values)), shift, Float64Array.of(scale));
  rescale(weights.data, null);
  rescale(intercepts, Float64Array.of(offset));
  return { kernel: expansion.kernel, centers: expansion.centers, weights, intercepts };
}

/**
 * Why the model says what it does at one point. Output o is `intercepts[o]` plus the sum of row o of `values`. An
 * output is a prediction or a decision value; a multiclass SVC has one for each pair of classes.
 * @param {Model} model
 * @param {ArrayLike<number>} point
 * @param {number} [output] Where the outputs have kernels of their own, the one that `similarities` and `values` are for.
 */
export function contributions(model, point, output = 0) {
  const { expansion: own, kernel: first, last, prepare } = openKernel(model);
  const kernel = own.kernels?.[output] ?? first;
  const expansion = expansionInUnits(model, own);
  const { centers, weights, intercepts } = expansion;
  const x = prepare([point]);
  const none = new Matrix(1, 0);
  const similarities = (centers ? (centers.rows > 0 ? gram(kernel, x, centers) : none) : copyOf(x)).data;
  const values = copyOf(weights);
  compute("unstandardise", updated(values), null, similarities);
  return {
    /** @type {Int32Array} The training row of each column. An SVM has columns for its support vectors only. */
    rows: (centers && last.support?.slice()) ?? Int32Array.from(similarities, (_, row) => row),
    similarities,
    weights: copyOf(weights),
    values: finite(values),
    intercepts: intercepts.slice(),
    totals: finite(evaluate(expansion, x)).data,
    /** With two classes, the total at which the answer changes. Null if a calibration has the last word. */
    level: isCalibrated(model) ? null : levelOf(model),
    /** Whether the totals are logarithms of the target. */
    isLog: unitsOf(model).isLog,
  };
}

/**
 * The model's kernel between the rows of X, in the order given.
 * @param {Model} model
 * @param {MatrixLike} X
 */
export function gramOf(model, X) {
  const { kernel, prepare } = openKernel(model);
  return gram(kernel, prepare(X), null);
}

/**
 * `checkKernel` for the model's kernel, on the rows as it sees them. `isProven` says that it is a kernel on any rows.
 * @param {Model} model
 * @param {MatrixLike} X
 */
export function checkKernelOf(model, X) {
  const { kernel, prepare } = openKernel(model);
  return { ...verdictOn(kernel, prepare(X)), isProven: traitsOf(kernel).isDefinite(kernel) === true };
}

/**
 * The eigenvalues of `gramOf`, in descending order. For kernel ridge also its effective degrees of freedom, the
 * trace of K (K + alpha I)^-1, which is NaN if that matrix is singular. With weights, K is multiplied on both sides
 * by their roots, which gives the eigenvalues that repeated rows would.
 * @param {Model} model
 * @param {MatrixLike} X
 * @param {WeightOptions} [options]
 * @returns {{ eigenvalues: Float64Array, degreesOfFreedom: number | null }}
 */
export function spectrumOf(model, X, { sampleWeight } = {}) {
  const { kernel, last, prepare } = openKernel(model);
  const input = trainingInput(kernel, prepare(X));
  const alphas = Float64Array.from(hasLeaveOneOut(model) ? [last.params.alpha] : []);
  const eigenvalues = new Float64Array(input.rows);
  const [freedom, conditions] = [alphas.slice(), alphas.slice()];
  const weights = toWeights(sampleWeight, { length: input.rows });
  const results = /** @type {const} */ ([output(eigenvalues), output(freedom), output(conditions)]);
  compute("gram_spectrum", input, kernelCode(kernel), weights, alphas.length, alphas, ...results);
  return { eigenvalues, degreesOfFreedom: freedom[0] ?? null };
}

/**
 * What kernel ridge would say of each row had it been fitted on all the others, exactly, at every alpha. The steps
 * before it and its gamma stay as they were fitted. An alpha at which K + alpha I is singular gives NaN.
 * @param {Model} model
 * @param {MatrixLike} X
 * @param {LabelsLike} y
 * @param {ArrayLike<number>} alphas
 * @param {WeightOptions} [options] Each weight is above 0. A row is left out with all of its weight.
 */
export function leaveOneOut(model, X, y, alphas, { sampleWeight } = {}) {
  if (!hasLeaveOneOut(model)) {
    throw unsupported(model, "exact leave-one-out", "Choose kernel ridge, or use cross-validation.");
  }
  const { kernel, last, prepare } = openKernel(model);
  const grid = toVector(alphas, { name: "alphas" }).map((alpha) => last.clone({ alpha }).params.alpha);
  const input = trainingInput(kernel, prepare(X));
  const [wrapper] = wrappersOf(model);
  const seen = inFittedUnits(model, y);
  const target = last._target(seen, input.rows);
  const weights = toWeights(sampleWeight, { length: input.rows });
  const regression = { ...last._regression(target), weights };
  const { values, meanSquaredErrors, ...spectrum } = solveLeftOut(kernel, input, regression, grid);
  for (const [k, raw] of values.entries()) {
    if (seen !== y && !Number.isNaN(meanSquaredErrors[k])) {
      raw.data.set(inTargetUnits(model, raw.data));
      meanSquaredErrors[k] = meanSquaredError(toVector(y), raw.data, { sampleWeight });
    }
  }
  /** @param {Matrix} raw */
  const answersTo = (raw) =>
    wrapper?._cut ? wrapper._cut(last._answers(raw, target)) : last._answers(raw, target);
  /** @type {(raw: Matrix, k: number) => number} */
  const accuracyOf = (raw, k) =>
    Number.isNaN(meanSquaredErrors[k])
      ? Number.NaN
      : accuracyScore(y, answersTo(raw).predict(), { sampleWeight });
  const doubtful = grid.filter((_, k) => spectrum.conditions[k] > LARGEST_CONDITION);
  const alpha = Math.max(...doubtful);
  const doubt = warning(
    "ill-conditioned",
    `The kernel matrix is singular or ill-conditioned at alpha ${readable(alpha)}, so leave-one-out is missing or ` +
      "inaccurate there and below.",
    { values: { cause: "leave-one-out", alpha } },
  );
  return {
    /** For each alpha, predictions or decision values: a row for each row of X, and a column for each output. */
    values,
    /** For a classifier, against its coded targets. */
    meanSquaredErrors,
    accuracies: last._role === "classifier" ? Float64Array.from(values, accuracyOf) : null,
    degreesOfFreedom: spectrum.degreesOfFreedom,
    eigenvalues: spectrum.eigenvalues,
    warnings: doubtful.length > 0 ? [doubt] : [],
  };
}
