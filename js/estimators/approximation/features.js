// What Nystroem and RBFSampler share.
import { Matrix } from "../../core/matrix.js";
import { integer } from "../../core/schema.js";

/** @param {string} help */
export const componentsParam = (help) =>
  integer({ default: 100, min: 1, slider: { min: 1, max: 1000, log: true }, help });

/** A batch stays in the cache, and the core never holds a second copy of all the features. */
const BATCH_ROWS = 1024;

/**
 * @param {Matrix} X
 * @param {number} components
 * @param {(rows: Matrix, features: Matrix) => void} fill Writes the features of some of the rows.
 */
export function featuresInBatches(X, components, fill) {
  const features = new Matrix(X.rows, components);
  for (let first = 0; first < X.rows; first += BATCH_ROWS) {
    const count = Math.min(BATCH_ROWS, X.rows - first);
    /** @param {Matrix} matrix */
    const batchOf = ({ cols, data }) =>
      new Matrix(count, cols, data.subarray(first * cols, (first + count) * cols));
    fill(batchOf(X), batchOf(features));
  }
  return features;
}

/**
 * @param {string} prefix
 * @param {number} length
 */
export const numberedNames = (prefix, length) => Array.from({ length }, (_, k) => `${prefix} ${k + 1}`);
