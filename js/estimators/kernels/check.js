// Is it a kernel? A matrix that is not positive semidefinite proves that it is not. One that is proves nothing.
import { compute, fromStruct, output, toStruct } from "../../core/compute.js";
import { toMatrix } from "../../core/input.js";
import { takeColumns, takeRows } from "../../core/matrix.js";
import { resolveOptions } from "../../core/schema.js";
import {
  asymmetryOf,
  bothWays,
  inDomain,
  kernelCode,
  kernelInput,
  requireSquare,
  spreadRows,
} from "./input.js";
import { pairwiseSchema, resolveGamma } from "./options.js";
import { isComputedInCore, traitsOf } from "./traits.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { KernelOptions } from "./options.js"
 * @import { Kernel } from "./traits.js"
 *
 * @typedef {object} Witness The sum of `weights[i] * weights[j] * k(X[rows[i]], X[rows[j]])` is `value`, below zero.
 * @property {number[]} rows
 * @property {number[]} weights
 * @property {number} value
 *
 * @typedef {{ symmetric: boolean, positiveDefinite: boolean, minEigenvalue: number, witness: Witness | null }} Verdict
 */

/** Of more rows than this, this many are checked, since the cost grows as their cube. */
const MOST_CHECKED_ROWS = 1000;
/** Up to this many, every row of a witness is tried for leaving out. */
const FEW_ROWS = 24;

/** @param {Matrix} K @param {ArrayLike<number>} rows */
const submatrix = (K, rows) => takeColumns(takeRows(K, rows), rows);

/** @param {Matrix} K @param {number[]} rows */
function lowestAmong(K, rows) {
  const [lowest, vector] = [toStruct("ks_lowest_eigenvalue"), new Float64Array(rows.length)];
  compute("lowest_eigenpair", submatrix(K, rows), output(lowest), output(vector));
  return { rows, weights: Array.from(vector), ...fromStruct("ks_lowest_eigenvalue", lowest) };
}

/**
 * Leaves out the rows that weigh least, as many at a time as keeps the form negative.
 * @param {Matrix} K
 * @param {ReturnType<typeof lowestAmong>} found
 * @returns {Witness}
 */
function smallWitness(K, found) {
  const { rows, weights, value, tolerance } = found;
  const byWeight = [...rows.keys()].sort((a, b) => Math.abs(weights[a]) - Math.abs(weights[b]));
  const omissions = [];
  for (let count = rows.length >> 1; count > 0; count >>= 1) omissions.push(byWeight.slice(0, count));
  if (rows.length <= FEW_ROWS) omissions.push(...byWeight.slice(1).map((place) => [place]));
  for (const omitted of omissions.map((places) => new Set(places))) {
    const smaller = lowestAmong(
      K,
      rows.filter((_, place) => !omitted.has(place)),
    );
    if (smaller.value < -tolerance) return smallWitness(K, { ...smaller, tolerance });
  }
  return { rows, weights, value };
}

/**
 * @param {Kernel} kernel
 * @param {Matrix} X
 * @returns {Verdict}
 */
export function verdictOn(kernel, X) {
  const checked = spreadRows(X.rows, MOST_CHECKED_ROWS);
  const sample = traitsOf(kernel).isGiven
    ? submatrix(requireSquare(X), checked)
    : takeRows(inDomain(kernel, X), checked);
  const K = isComputedInCore(kernel) ? bothWays(kernel, sample) : kernelInput(kernel, sample, sample);
  const symmetric = !asymmetryOf(K);
  const lowest = lowestAmong(K, [...checked.keys()]);
  const witness = lowest.value < -lowest.tolerance ? smallWitness(K, lowest) : null;
  return {
    symmetric,
    positiveDefinite: symmetric && !witness,
    minEigenvalue: lowest.value,
    witness: witness && { ...witness, rows: witness.rows.map((place) => checked[place]) },
  };
}

/**
 * Whether the kernel's matrix on these rows is symmetric and positive semidefinite. Passing is no proof for other rows.
 * @param {MatrixLike} X
 * @param {Partial<KernelOptions>} [options] As for `kernelMatrix`.
 */
export function checkKernel(X, options = {}) {
  const params = resolveOptions("checkKernel", pairwiseSchema, options);
  const rows = toMatrix(X);
  return verdictOn({ ...params, gamma: resolveGamma(params, rows) }, rows);
}

/**
 * Checks a formula or a function for a fit. The answer can be told to each setting of a path.
 * @param {Kernel} kernel
 * @param {Matrix} input From `trainingInput`.
 * @returns {(warn: Warn) => void}
 */
export function reviewKernel(kernel, input) {
  const { isUsersOwn, isDefinite } = traitsOf(kernel);
  if (!isUsersOwn || isDefinite(kernel)) return () => {};
  const sample = (isComputedInCore(kernel) ? takeRows : submatrix)(
    input,
    spreadRows(input.rows, MOST_CHECKED_ROWS),
  );
  const isSemidefinite = new Int32Array(1);
  compute("is_semidefinite", sample, kernelCode(kernel), output(isSemidefinite));
  return (warn) => {
    if (isSemidefinite[0]) return;
    warn(
      "indefinite-kernel",
      "This is not a kernel: its matrix on these rows has a negative eigenvalue, so it is no inner product, and " +
        "the model's theory does not hold.",
      { remedies: [{ action: "change", param: "kernel" }] },
    );
  };
}
