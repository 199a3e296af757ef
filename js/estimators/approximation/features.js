// What Nystroem and RBFSampler share.
import { BLOCK_ROWS, blocksOf } from "../../core/blocks.js";
import { Matrix } from "../../core/matrix.js";
import { integer } from "../../core/schema.js";

/** @param {string} help */
export const componentsParam = (help) =>
  integer({ default: 100, min: 1, slider: { min: 1, max: 1000, log: true }, simpler: "lower", help });

/**
 * A block stays in the cache, and the core never holds a second copy of all the features.
 * @param {Matrix} X
 * @param {number} components
 * @param {(rows: Matrix, features: Matrix) => void} fill Writes the features of some of the rows.
 */
export function featuresInBatches(X, components, fill) {
  const features = new Matrix(X.rows, components);
  const places = [...blocksOf(features, BLOCK_ROWS)];
  for (const { first, rows } of blocksOf(X, BLOCK_ROWS)) fill(rows, places[first / BLOCK_ROWS].rows);
  return features;
}

/**
 * @param {string} prefix
 * @param {number} length
 */
export const numberedNames = (prefix, length) => Array.from({ length }, (_, k) => `${prefix} ${k + 1}`);
