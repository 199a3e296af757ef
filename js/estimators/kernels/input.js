// A kernel and its rows, as the core takes them.
import { compute, enumValue, output, toStruct } from "../../core/compute.js";
import { KernelscopeError, show } from "../../core/errors.js";
import { toMatrix } from "../../core/input.js";
import { copyOf } from "../../core/matrix.js";
import { isComputedInCore, traitsOf } from "./traits.js";

/**
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Kernel } from "./traits.js"
 */

/** @param {Kernel} kernel */
export function kernelCode(kernel) {
  const { gamma, degree, coef0 } = kernel;
  const traits = traitsOf(kernel);
  const isDefinite = traits.isDefinite(kernel);
  const definiteness =
    isDefinite === undefined ? "KS_MAYBE_DEFINITE" : isDefinite ? "KS_DEFINITE" : "KS_INDEFINITE";
  return toStruct("ks_kernel_code", {
    kind: enumValue("ks_kernel_kind", traits.kind),
    definiteness: enumValue("ks_definiteness", definiteness),
    gamma,
    degree,
    coef0,
  });
}

/**
 * X, if the kernel is defined on its rows.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function inDomain(kernel, X) {
  const at = traitsOf(kernel).needsNonNegative ? X.data.findIndex((value) => value < 0) : -1;
  if (at < 0) return X;
  throw new KernelscopeError(
    "invalid-input",
    `The ${show(kernel.kernel)} kernel needs features of 0 or more, but it was given ${show(X.data[at])} at ` +
      `[${Math.floor(at / X.cols)}][${at % X.cols}]. Scale with a MinMaxScaler whose clip is true, in place of ` +
      "any StandardScaler or PCA, or choose another kernel.",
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
  const K = toMatrix(kernel.kernel.call(undefined, copyOf(X), copyOf(centers)), { name: "kernel(X, Z)" });
  if (K.rows === X.rows && K.cols === centers.rows) return K;
  throw new KernelscopeError(
    "shape-mismatch",
    `The kernel function returned a ${K.rows} x ${K.cols} matrix. It must return ${X.rows} x ${centers.rows}: ` +
      "a row for each row of its first argument, and a column for each row of its second.",
  );
}

/**
 * `kernelInput` for the training rows against themselves, which must be square and symmetric.
 * @param {Kernel} kernel
 * @param {Matrix} X
 */
export function trainingInput(kernel, X) {
  if (isComputedInCore(kernel)) return inDomain(kernel, X);
  const K = kernelInput(kernel, X, X);
  if (K.rows !== K.cols) {
    throw new KernelscopeError(
      "shape-mismatch",
      `X is ${K.rows} x ${K.cols}, but a precomputed kernel is square. Fit on kernelMatrix(X, null, options).`,
    );
  }
  const place = new Int32Array(2);
  compute("find_asymmetry", K, output(place));
  const [i, j] = place;
  if (i < 0) return K;
  throw new KernelscopeError(
    "invalid-input",
    `The kernel matrix has ${show(K.data[i * K.cols + j])} at [${i}][${j}] but ${show(K.data[j * K.cols + i])} ` +
      `at [${j}][${i}]. Use a symmetric kernel.`,
  );
}
