// A kernel and its rows, as the core takes them.
import { compute, enumValue, output, toStruct } from "../../core/compute.js";
import { KernelscopeError, show } from "../../core/errors.js";
import { toMatrix } from "../../core/input.js";
import { copyOf, Matrix, rowOf, takeRows } from "../../core/matrix.js";
import { compileKernel, isFormula } from "./formula.js";
import { isComputedInCore, traitsOf } from "./traits.js";

/**
 * @import { Kernel, KernelFunction } from "./traits.js"
 */

/**
 * @param {Kernel} kernel
 * @param {string[]} [tuned] The names of a formula that the core will change.
 */
export function kernelCode(kernel, tuned) {
  const { gamma = 1, degree = 0, coef0 = 0 } = kernel;
  const traits = traitsOf(kernel);
  const isDefinite = traits.isDefinite(kernel);
  const definiteness =
    isDefinite === undefined ? "KS_MAYBE_DEFINITE" : isDefinite ? "KS_DEFINITE" : "KS_INDEFINITE";
  return toStruct(
    "ks_kernel_code",
    {
      kind: enumValue("ks_kernel_kind", traits.kind),
      definiteness: enumValue("ks_definiteness", definiteness),
      gamma,
      degree,
      coef0,
    },
    isFormula(kernel.kernel) ? compileKernel(kernel, tuned).program : [],
  );
}

/**
 * X, if the kernel is defined on its rows.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function inDomain(kernel, X) {
  if (isFormula(kernel.kernel)) compileKernel(kernel).checkWidth(X.cols);
  const at = traitsOf(kernel).needsNonNegative ? X.data.findIndex((value) => value < 0) : -1;
  if (at < 0) return X;
  throw new KernelscopeError(
    "invalid-input",
    `The ${show(kernel.kernel)} kernel needs features of 0 or more, but it was given ${show(X.data[at])} at ` +
      `[${Math.floor(at / X.cols)}][${at % X.cols}]. Scale with a MinMaxScaler whose clip is true, in place of ` +
      "any StandardScaler or PCA, or choose another kernel.",
    { values: { cause: "negative-features", kernel: kernel.kernel } },
  );
}

const TAKES_MATRICES =
  "A kernel function takes two matrices, not two rows, and returns a row for each row of the first and a column for " +
  'each row of the second. For two rows, write a formula, such as "exp(-sum((x - z)^2))".';

/**
 * One that is written for two rows gives a single number, or trips over a Matrix where it expects an array.
 * @param {KernelFunction} kernel
 * @param {Matrix} X
 * @param {Matrix} Z
 */
function callKernel(kernel, X, Z) {
  const isForRows = () => {
    try {
      return (
        typeof kernel(.../** @type {[any, any]} */ ([X, Z].map((rows) => Array.from(rowOf(rows, 0))))) ===
        "number"
      );
    } catch {
      return false;
    }
  };
  try {
    const values = kernel(copyOf(X), copyOf(Z));
    if (typeof values !== "number") return values;
  } catch (error) {
    if (!(error instanceof TypeError) || !isForRows()) throw error;
  }
  throw new KernelscopeError(
    "invalid-option",
    `The kernel function gives a single number. ${TAKES_MATRICES}`,
  );
}

/**
 * What the core takes in place of X: the rows themselves, or a kernel function's values against `centers`.
 * @param {Kernel} kernel
 * @param {Matrix} X
 * @param {Matrix} centers
 */
export function kernelInput(kernel, X, centers) {
  if (typeof kernel.kernel === "string") return inDomain(kernel, X);
  const K = toMatrix(callKernel(kernel.kernel, X, centers), { name: "kernel(X, Z)" });
  if (K.rows === X.rows && K.cols === centers.rows) return K;
  throw new KernelscopeError(
    "shape-mismatch",
    `The kernel function returned a ${K.rows} x ${K.cols} matrix. It must return ${X.rows} x ${centers.rows}: ` +
      "a row for each row of its first argument, and a column for each row of its second.",
  );
}

/**
 * At most so many rows, evenly spread.
 * @param {number} rows
 * @param {number} most
 */
export const spreadRows = (rows, most) =>
  Int32Array.from({ length: Math.min(rows, most) }, (_, i) => Math.floor((i * rows) / Math.min(rows, most)));

/**
 * The row and column of an entry that differs from its mirror image, if any does.
 * @param {Matrix} K
 */
export function asymmetryOf(K) {
  const place = new Int32Array(2);
  compute("find_asymmetry", K, output(place));
  return place[0] < 0 ? undefined : place;
}

/** @param {Matrix} K @param {Int32Array} [rows] The training rows that it is of, if not all. */
function requireSymmetric(K, rows) {
  const place = asymmetryOf(K);
  if (!place) return;
  const entry = (/** @type {number} */ i, /** @type {number} */ j) =>
    `${show(K.data[i * K.cols + j])} at [${rows?.[i] ?? i}][${rows?.[j] ?? j}]`;
  const [i, j] = place;
  throw new KernelscopeError(
    "invalid-input",
    `The kernel matrix has ${entry(i, j)} but ${entry(j, i)}. Use a symmetric kernel.`,
    { values: { cause: "asymmetric" } },
  );
}

/** @param {Matrix} K */
export function requireSquare(K) {
  if (K.rows === K.cols) return K;
  throw new KernelscopeError(
    "shape-mismatch",
    `X is ${K.rows} x ${K.cols}, but a precomputed kernel is square. Fit on kernelMatrix(X, null, options).`,
  );
}

/** A formula that treats x and z differently shows it on a few rows. */
const SYMMETRY_ROWS = 64;

/**
 * `kernelInput` for the training rows against themselves, which must be square and symmetric.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function trainingInput(kernel, X) {
  const input = kernelInput(kernel, X, X);
  if (!isComputedInCore(kernel)) requireSymmetric(requireSquare(input));
  else if (traitsOf(kernel).isDefinite(kernel) === undefined) {
    const rows = spreadRows(X.rows, SYMMETRY_ROWS);
    requireSymmetric(bothWays(kernel, takeRows(X, rows)), rows);
  }
  return input;
}

/**
 * The matrix of the training rows X, for a kernel of the core, without taking it to be symmetric.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function bothWays(kernel, X) {
  const [K, diagonal, code] = [new Matrix(X.rows, X.rows), new Float64Array(X.rows), kernelCode(kernel)];
  compute("gram", X, X, code, output(K));
  compute("gram_diagonal", X, code, output(diagonal));
  for (const [i, value] of diagonal.entries()) K.data[i * K.cols + i] = value;
  return K;
}
