// Metrics of numeric predictions.

import { toVector } from "../core/input.js";
import { weightsIn, whereCounted } from "../core/weights.js";
import { computeNumber, undefinedMetric } from "./common.js";

/**
 * @import { WeightOptions } from "../core/weights.js"
 * @typedef {(yTrue: ArrayLike<number>, yPred: ArrayLike<number>, options?: WeightOptions) => number} ResidualMetric
 */

/** The values of `ks_residual_metric`. */
const METRICS = { meanSquaredError: 0, meanAbsoluteError: 1, r2Score: 2 };

/**
 * @param {keyof typeof METRICS} owner
 * @param {unknown} yTrue
 * @param {unknown} yPred
 * @param {unknown} options
 */
function score(owner, yTrue, yPred, options) {
  const all = toVector(yTrue, { name: "yTrue" });
  const expected = { length: all.length, lengthOf: "yTrue" };
  const weights = weightsIn(owner, options, expected);
  const truth = whereCounted(all, weights);
  const predicted = whereCounted(toVector(yPred, { name: "yPred", ...expected }), weights);
  if (owner === "r2Score" && truth.length < 2) {
    throw undefinedMetric(
      "r2Score is undefined for one row. Score more rows, or use the mean squared error.",
    );
  }
  return computeNumber(
    "metric_residuals",
    METRICS[owner],
    truth.length,
    truth,
    predicted,
    whereCounted(weights, weights),
  );
}

/** @type {ResidualMetric} */
export const meanSquaredError = (yTrue, yPred, options) => score("meanSquaredError", yTrue, yPred, options);

/** @type {ResidualMetric} */
export const meanAbsoluteError = (yTrue, yPred, options) => score("meanAbsoluteError", yTrue, yPred, options);

/**
 * The share of the variance that the predictions explain: 1 is perfect, and 0 is no better than the mean.
 * @type {ResidualMetric}
 */
export const r2Score = (yTrue, yPred, options) => score("r2Score", yTrue, yPred, options);
