// The curves from a classifier's scores to probabilities: one for two classes, and otherwise one for each class.
import { compute, output, updated } from "../../core/compute.js";
import { Matrix, rowOf, takeColumns, transposed } from "../../core/matrix.js";
import { scalar, vector } from "../../core/state.js";
import { whereCounted } from "../../core/weights.js";
import { indicatorOf } from "../../metrics/calibration.js";

/**
 * @import { Labels } from "../../core/labels.js"
 * @import { Layout } from "../../core/state.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Answers } from "../../estimators/compose/delegate.js"
 *
 * @typedef {{ a: number, b: number }} Sigmoid 1 / (1 + exp(a score + b))
 * @typedef {{ xThresholds: Float64Array, yThresholds: Float64Array }} Isotonic The corners of a line.
 * @typedef {Sigmoid | Isotonic} Curve
 *
 * @typedef {object} Method
 * @property {Layout} layout
 * @property {(scores: Float64Array, truth: Int32Array, weights: Weights) => Curve} fit
 * @property {(curve: any, scores: Float64Array) => void} apply In place.
 * @property {(curve: any) => boolean} isSound Of one that was loaded.
 */

/** @type {(values: Float64Array) => boolean} */
const neverFalls = (values) => values.every((value, i) => i === 0 || value >= values[i - 1]);

/** @type {Record<"sigmoid" | "isotonic", Method>} */
export const METHODS = {
  sigmoid: {
    layout: { a: scalar(), b: scalar() },
    fit(scores, truth, weights) {
      const found = new Float64Array(2);
      compute("sigmoid_fit", scores.length, scores, truth, weights, output(found));
      return { a: found[0], b: found[1] };
    },
    apply: ({ a, b }, scores) => compute("sigmoid_apply", a, b, scores.length, updated(scores)),
    isSound: () => true,
  },
  isotonic: {
    layout: { xThresholds: vector("corners"), yThresholds: vector("corners") },
    fit(scores, truth, weights) {
      const [xs, ys] = [0, 1].map(() => new Float64Array(scores.length));
      const corners = new Int32Array(1);
      compute("isotonic_fit", scores.length, scores, truth, weights, output(xs), output(ys), output(corners));
      return { xThresholds: xs.slice(0, corners[0]), yThresholds: ys.slice(0, corners[0]) };
    },
    apply: ({ xThresholds: xs, yThresholds: ys }, scores) =>
      compute("interpolate", xs.length, xs, ys, scores.length, updated(scores)),
    isSound: ({ xThresholds: xs, yThresholds: ys }) =>
      neverFalls(xs) && neverFalls(ys) && ys[0] >= 0 && ys[ys.length - 1] <= 1,
  },
};

/**
 * A classifier's scores, with a row for each curve.
 * @param {Answers} answers
 */
export function scoresOf(answers) {
  const scores = answers._classScores();
  if (!(scores instanceof Matrix)) return new Matrix(1, scores.length, Float64Array.from(scores));
  return transposed(scores.cols === 2 ? takeColumns(scores, [1]) : scores);
}

/**
 * @param {Method} method
 * @param {Labels} classes
 * @param {{ scores: Matrix, y: Labels, weights: Weights }[]} parts Held-out rows, which are pooled.
 * @returns {Curve[]}
 */
export function fitCurves(method, classes, parts) {
  /** @param {(part: (typeof parts)[number]) => Float64Array | Int32Array} read */
  const pooled = (read) => parts.flatMap((part) => Array.from(read(part)));
  const weights = parts[0].weights && Float64Array.from(pooled((part) => part.weights ?? new Float64Array()));
  return [...classes].slice(classes.length === 2 ? 1 : 0).map((label, row) => {
    const scores = Float64Array.from(pooled((part) => rowOf(part.scores, row)));
    const truth = Float64Array.from(pooled((part) => indicatorOf(part.y, label)));
    return method.fit(
      whereCounted(scores, weights),
      Int32Array.from(whereCounted(truth, weights)),
      whereCounted(weights, weights),
    );
  });
}

/**
 * Adds one model's probabilities to `sums`, which has a column for each class.
 * @param {Method} method
 * @param {Curve[]} curves
 * @param {Matrix} scores They are overwritten.
 * @param {Matrix} sums
 */
export function addProbabilities(method, curves, scores, sums) {
  for (const [row, curve] of curves.entries()) method.apply(curve, rowOf(scores, row));
  compute("add_class_probabilities", scores, updated(sums));
}
