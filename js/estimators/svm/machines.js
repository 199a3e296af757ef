// Fitted support vector machines, in the layout of csrc/model/svm.h.
import { compute, output, updated } from "../../core/compute.js";
import { KernelscopeError, show } from "../../core/errors.js";
import { copyOf, Matrix, rowOf, takeColumns, transposed } from "../../core/matrix.js";
import { damaged, flag, indices, matrix, optional, scalar, vector } from "../../core/state.js";
import { evaluate } from "../expansion.js";
import { GIVEN_VALUES, kernelCode, kernelInput, traitsOf } from "../kernels/index.js";

/**
 * @import { Expansion } from "../expansion.js"
 * @import { Kernel } from "../kernels/traits.js"
 */

/**
 * A machine for each pair of classes, at one or more settings. A regressor counts as two classes.
 * @typedef {object} Machines
 * @property {Kernel} kernel
 * @property {Int32Array} support The training rows that have a coefficient, in order of class.
 * @property {Int32Array} nSupport How many of them each class has.
 * @property {Matrix | null} supportVectors Null with a precomputed kernel.
 * @property {Matrix} dualCoef For each setting, a row for each opponent of a class.
 * @property {Float64Array} intercepts For each setting, one for each pair.
 * @property {boolean} [isOneClass] Its coefficients do not sum to zero, as those of every other machine do.
 */

export const machinesLayout = {
  gamma: scalar(),
  support: indices("support"),
  supportVectors: optional(matrix("support", "features")),
  dualCoef: matrix("opponents", "support"),
  intercepts: vector("pairs"),
  objective: scalar(),
  nIter: scalar(),
  converged: flag(),
};

const NO_ROWS = new Matrix(0, 0);

/** @param {number} classes */
export const pairCount = (classes) => (classes * (classes - 1)) / 2;

/**
 * Where each class begins in a list that is in order of class, and then where the last ends.
 * @param {Int32Array} counts
 */
export function startsOf(counts) {
  const starts = new Int32Array(counts.length + 1);
  counts.forEach((count, code) => {
    starts[code + 1] = starts[code] + count;
  });
  return starts;
}

/**
 * The one machine of a fitted model that has no classes.
 * @param {Omit<Kernel, "gamma">} params
 * @param {Omit<Machines, "kernel" | "nSupport"> & { gamma: number }} state
 * @returns {Machines}
 */
export const soleMachine = (params, state) => ({
  ...state,
  kernel: { ...params, gamma: state.gamma },
  nSupport: Int32Array.of(state.support.length, 0),
});

/**
 * The value of each machine: for each setting a block with the rows of X, and a column for each pair.
 * @param {Machines} machines
 * @param {Matrix} X
 */
export function kernelValues({ kernel, support, nSupport, supportVectors, dualCoef, intercepts }, X) {
  const classes = nSupport.length;
  const values = new Matrix((intercepts.length / pairCount(classes)) * X.rows, pairCount(classes));
  const input = supportVectors?.rows ? kernelInput(kernel, X, supportVectors) : takeColumns(X, support);
  const model = /** @type {const} */ ([kernelCode(kernel), supportVectors ?? NO_ROWS, dualCoef, intercepts]);
  compute("svm_values", input, ...model, classes, startsOf(nSupport), output(values));
  return values;
}

/** @param {Matrix} X */
export function columnMeans(X) {
  const means = new Float64Array(X.cols);
  if (X.rows > 0) compute("scaler_fit", X, null, output(means), output(new Float64Array(X.cols)));
  return means;
}

/**
 * @param {Matrix} X
 * @param {Float64Array} origin
 */
export function shifted(X, origin) {
  const moved = copyOf(X);
  compute("standardise", updated(moved), origin, null);
  return moved;
}

/**
 * With the linear kernel, the weight of each feature: a row for each pair.
 * @param {Machines} machines
 */
export function linearWeights({ kernel, nSupport, supportVectors, dualCoef, intercepts, isOneClass }) {
  if (!traitsOf(kernel).isLinear || !supportVectors) {
    throw new KernelscopeError(
      "not-supported",
      `Only the "linear" kernel has coef, and the kernel is ${show(kernel.kernel)}. Use dualCoef and supportVectors.`,
    );
  }
  // Where the coefficients sum to zero, centring changes nothing but the rounding.
  const features = transposed(
    isOneClass ? supportVectors : shifted(supportVectors, columnMeans(supportVectors)),
  );
  const weights = new Matrix(features.rows, intercepts.length);
  const model = /** @type {const} */ ([
    kernelCode(GIVEN_VALUES),
    NO_ROWS,
    dualCoef,
    new Float64Array(intercepts.length),
  ]);
  compute("svm_values", features, ...model, nSupport.length, startsOf(nSupport), output(weights));
  return transposed(weights);
}

/**
 * A row for each pair and a column for each support vector, or for each training row if `width` is their number.
 * @param {Machines} machines
 * @param {number} [width]
 */
function pairWeights({ support, nSupport, dualCoef, intercepts }, width) {
  const starts = startsOf(nSupport);
  const weights = new Matrix(intercepts.length, width ?? support.length);
  /** @type {(to: Float64Array, code: number, from: Float64Array) => void} */
  const copyClass = (to, code, from) => {
    for (let i = starts[code]; i < starts[code + 1]; i++) to[width ? support[i] : i] = from[i];
  };
  for (let first = 0, pair = 0; first < nSupport.length; first++) {
    for (let second = first + 1; second < nSupport.length; second++, pair++) {
      copyClass(rowOf(weights, pair), first, rowOf(dualCoef, second - 1));
      copyClass(rowOf(weights, pair), second, rowOf(dualCoef, first));
    }
  }
  return weights;
}

/**
 * @param {Machines} machines
 * @param {number} nFeaturesIn
 * @returns {Expansion}
 */
export function expansionOf(machines, nFeaturesIn) {
  const { kernel, supportVectors: centers, intercepts } = machines;
  /** @returns {Expansion} */
  const dual = () => ({
    kernel,
    centers,
    weights: pairWeights(machines, centers ? undefined : nFeaturesIn),
    intercepts,
  });
  return traitsOf(kernel).isLinear ? { weights: linearWeights(machines), intercepts, dual } : dual();
}

/**
 * What a fitted model gives for checked rows: a column for each pair.
 * @param {Machines} machines
 * @param {Matrix} X
 */
export function fittedValues(machines, X) {
  if (!traitsOf(machines.kernel).isLinear) return kernelValues(machines, X);
  return evaluate(expansionOf(machines, X.cols), X);
}

/**
 * A fit on some of the rows, with its support vectors numbered among them all.
 * @template {{ support: Int32Array }} S
 * @param {S} state
 * @param {Int32Array} counted
 */
export const renumbered = (state, counted) => ({
  ...state,
  support: state.support.map((row) => counted[row]),
});

/**
 * Checks what the layout cannot, in a loaded model.
 * @param {Machines} machines
 * @param {{ nFeaturesIn: number, nIter: number }} state
 */
export function checkMachines(machines, { nFeaturesIn, nIter }) {
  const { kernel, support, nSupport, supportVectors, dualCoef, intercepts } = machines;
  const precomputed = traitsOf(kernel).isGiven === true;
  if (precomputed !== (supportVectors === null))
    throw damaged("state.supportVectors does not suit its kernel");
  if (new Set(support).size < support.length) throw damaged("state.support names a row twice");
  if (precomputed && support.some((row) => row >= nFeaturesIn)) {
    throw damaged(`state.support names a row past the ${nFeaturesIn} that it was fitted on`);
  }
  if (nSupport.reduce((sum, count) => sum + count, 0) !== support.length) {
    throw damaged("state.nSupport does not add up to the number of support vectors");
  }
  if (dualCoef.rows !== nSupport.length - 1) throw damaged(`state.dualCoef has ${dualCoef.rows} rows`);
  if (intercepts.length !== pairCount(nSupport.length)) {
    throw damaged(`state.intercepts has ${intercepts.length} values`);
  }
  if (kernel.gamma <= 0) throw damaged(`state.gamma is ${kernel.gamma}`);
  if (!Number.isInteger(nIter) || nIter < 0) throw damaged(`state.nIter is ${nIter}`);
}
