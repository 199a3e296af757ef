import { compute, output } from "../core/compute.js";
import { Matrix, takeRows } from "../core/matrix.js";
import { GIVEN_VALUES, kernelCode, kernelInput } from "./kernels/index.js";

/** @import { Kernel } from "./kernels/traits.js" */

/**
 * The form of a fitted model: output o at x is `intercepts[o] + sum_j weights[o][j] k(x, centers[j])`. Without a
 * kernel, or with a precomputed one, there are no centres and the weights multiply the columns of x.
 * @typedef {object} Expansion
 * @property {Matrix} weights A row for each output.
 * @property {Float64Array} intercepts
 * @property {Kernel} [kernel]
 * @property {Kernel[]} [kernels] One for each output, where they differ. `kernel` is then the first.
 * @property {Matrix | null} [centers]
 * @property {() => Expansion} [dual] The sum over training rows, where a linear kernel was folded into the weights.
 */

const NO_CENTERS = new Matrix(0, 0);

/**
 * @param {Expansion} expansion
 * @param {Matrix} X
 * @returns {Matrix} A row for each row of X, and a column for each output.
 */
export function evaluate({ weights, intercepts, kernel = GIVEN_VALUES, kernels, centers }, X) {
  const values = new Matrix(X.rows, weights.rows);
  if (kernels) {
    for (const [o, own] of kernels.entries()) {
      const one = {
        kernel: own,
        centers,
        weights: takeRows(weights, [o]),
        intercepts: intercepts.slice(o, o + 1),
      };
      for (const [i, value] of evaluate(one, X).data.entries()) values.data[i * values.cols + o] = value;
    }
    return values;
  }
  // With no centres at all, a kernel function has nothing to be called on.
  const input = centers?.rows
    ? kernelInput(kernel, X, centers)
    : weights.cols > 0
      ? X
      : new Matrix(X.rows, 0);
  const code = kernelCode(weights.cols > 0 ? kernel : GIVEN_VALUES);
  compute("evaluate", input, code, centers ?? NO_CENTERS, weights, intercepts, output(values));
  return values;
}
