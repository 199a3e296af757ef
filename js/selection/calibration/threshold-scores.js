// How well each threshold does, on average over the folds.
import { compute, output, updated } from "../../core/compute.js";
import { Matrix, rowOf } from "../../core/matrix.js";
import { linspace } from "../../data/spacing.js";
import { answersAt } from "../../estimators/compose/delegate.js";
import { indicatorOf } from "../../metrics/calibration.js";
import { scoreAnswers, scoreModel } from "../scoring.js";

/**
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { Answers, Model } from "../../estimators/compose/delegate.js"
 * @import { FixedThresholdClassifier } from "../../estimators/compose/fixed-threshold-classifier.js"
 * @import { ScoringFunction } from "../scoring.js"
 * @import { HeldOut } from "./held-out.js"
 *
 * @typedef {{ falsePositive: number, falseNegative: number }} Costs
 * @typedef {{ thresholds: Float64Array, scores: Float64Array }} ThresholdCurve
 *
 * @typedef {object} Aim
 * @property {string | ScoringFunction | Costs} measure
 * @property {Label} positive
 * @property {number | ArrayLike<number>} thresholds How many, or which.
 * @property {(model: Model, threshold: number | "auto") => FixedThresholdClassifier} cutAt
 */

/** One row for each outcome, in the core's order. Their weights make them stand for all the rows. */
const [TRUTH, CALLED] = [Float64Array.of(0, 0, 1, 1), Float64Array.of(0, 1, 0, 1)];

/**
 * @param {string | Costs} measure
 * @param {Float64Array} outcomes
 */
function scoreOutcomes(measure, outcomes) {
  if (typeof measure === "string") {
    const answers = /** @type {Answers} */ ({ predict: () => CALLED });
    return scoreAnswers({ name: measure, posLabel: 1 }, answers, TRUTH, outcomes);
  }
  const [rejections, alarms, misses, hits] = outcomes;
  const cost = alarms * measure.falsePositive + misses * measure.falseNegative;
  return 0 - cost / (rejections + alarms + misses + hits);
}

/**
 * Those that were listed, or else so many from the least value to the greatest.
 * @param {Aim["thresholds"]} wanted
 * @param {Float64Array} values
 */
function thresholdsOver(wanted, values) {
  if (typeof wanted !== "number") return Float64Array.from(wanted).sort();
  const sorted = values.toSorted();
  return linspace(sorted[0], sorted[sorted.length - 1], wanted);
}

/**
 * @param {HeldOut} fold
 * @param {Aim} aim
 * @returns {ThresholdCurve}
 */
export function foldCurve({ model, X, y, weights }, { measure, positive, thresholds: wanted, cutAt }) {
  const values = cutAt(model, "auto")._positiveScores(answersAt(model, X));
  const thresholds = thresholdsOver(wanted, values);
  if (typeof measure === "function") {
    return {
      thresholds,
      scores: thresholds.map((at) => scoreModel(measure, cutAt(model, at), X, y, weights)),
    };
  }
  const outcomes = new Matrix(thresholds.length, 4);
  const truth = indicatorOf(y, positive);
  compute("threshold_outcomes", values.length, values, truth, weights, thresholds, output(outcomes));
  return { thresholds, scores: thresholds.map((_, row) => scoreOutcomes(measure, rowOf(outcomes, row))) };
}

/**
 * As in scikit-learn, each fold has thresholds of its own, and its scores are interpolated at common ones.
 * @param {ThresholdCurve[]} curves
 * @param {Aim["thresholds"]} wanted
 * @returns {ThresholdCurve}
 */
export function meanCurve(curves, wanted) {
  const ends = curves.flatMap(({ thresholds }) => [thresholds[0], thresholds[thresholds.length - 1]]);
  const thresholds = thresholdsOver(wanted, Float64Array.from(ends));
  const table = new Matrix(curves.length, thresholds.length);
  for (const [fold, own] of curves.entries()) {
    const row = rowOf(table, fold);
    row.set(thresholds);
    compute("interpolate", own.scores.length, own.thresholds, own.scores, row.length, updated(row));
  }
  const scores = new Float64Array(thresholds.length);
  compute("mean_of_rows", table, output(scores));
  return { thresholds, scores };
}
