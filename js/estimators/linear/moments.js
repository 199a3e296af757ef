// Ridge on a large table, from sums over blocks of its rows, so that the core never holds a copy of it.
import { blocksOf } from "../../core/blocks.js";
import { compute, output, updated } from "../../core/compute.js";
import { Matrix, takeColumns } from "../../core/matrix.js";

/**
 * @import { Batch } from "../batch.js"
 * @import { RidgeProblem } from "./solve.js"
 */

/** In values. A block stays in the cache. */
const LARGE_TABLE = 2 ** 21;
const BLOCK_VALUES = 2 ** 18;

/**
 * @param {RidgeProblem} problem
 * @returns {number} How many rows to take at a time, or 0 if it does not pay.
 */
export function rowsPerBlock({ X, targets }) {
  const width = X.cols + targets.rows;
  const pays = X.data.length >= LARGE_TABLE && X.rows >= 4 * width;
  return pays ? Math.max(width, Math.ceil(BLOCK_VALUES / width)) : 0;
}

/**
 * @param {RidgeProblem} problem
 * @param {number} blockRows
 * @param {Float64Array} alphas
 * @param {Batch<"ks_linear_report">} batch It takes the fits.
 * @returns {boolean} False if the sums are not enough for an accurate fit.
 */
export function fitByBlocks({ X, targets, fitIntercept, rowWeights }, blockRows, alphas, batch) {
  const origin = new Float64Array(X.cols + targets.rows);
  const sums = new Matrix(origin.length + 1, origin.length + 1);
  for (const { first, rows } of blocksOf(X, blockRows)) {
    const places = new Int32Array(rows.rows).map((_, i) => first + i);
    const weights = rowWeights?.subarray(first, first + rows.rows) ?? null;
    const block = /** @type {const} */ ([rows, takeColumns(targets, places), weights, fitIntercept]);
    compute("add_moments", ...block, first === 0, updated(origin), updated(sums));
  }
  const solved = new Int32Array(1);
  compute(
    "ridge_from_moments",
    origin,
    sums,
    fitIntercept,
    alphas.length,
    alphas,
    ...batch.results,
    output(solved),
  );
  return solved[0] === 1;
}
