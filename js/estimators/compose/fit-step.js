// How a composite fits a transformer that it holds. One that takes no weights is fitted on the rows whose weight is
// above 0, each counted once.
import { toMatrix } from "../../core/input.js";
import { takeLabels, toLabels } from "../../core/labels.js";
import { copyOf, rowOf, takeRows } from "../../core/matrix.js";
import { countedRows } from "../../core/weights.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Model } from "./delegate.js"
 */

/**
 * Whether a held estimator is given the weights. A user's own always is.
 * @param {Model} step
 * @returns {boolean}
 */
export const takesWeights = (step) => step._takesWeights ?? true;

/**
 * The arguments of a step's fit, and the rows among them if those are not all.
 * @param {Model} step
 * @param {MatrixLike} X
 * @param {unknown} y
 * @param {Weights} sampleWeight
 * @returns {{ given: [MatrixLike, unknown, object?], counted?: Int32Array }}
 */
function argumentsFor(step, X, y, sampleWeight) {
  if (sampleWeight && takesWeights(step)) return { given: [X, y, { sampleWeight }] };
  const counted = step._isPairwise ? null : countedRows(sampleWeight);
  if (!counted) return { given: [X, y] };
  const rows = toMatrix(X, { allowMissing: true });
  const labels = y ? takeLabels(toLabels(y, { length: rows.rows }), counted) : y;
  return { given: [takeRows(rows, counted), labels], counted };
}

/**
 * @param {Model} step
 * @param {MatrixLike} X
 * @param {unknown} y
 * @param {Weights} weights
 */
export function fitStep(step, X, y, weights) {
  step.fit(...argumentsFor(step, X, y, weights).given);
}

/**
 * Fits a transformer and returns its output for every row.
 * @param {Model} step
 * @param {MatrixLike} X
 * @param {unknown} y
 * @param {Weights} weights
 * @returns {Matrix}
 */
export function fitTransform(step, X, y, weights) {
  const { given, counted } = argumentsFor(step, X, y, weights);
  if (!step.fitTransform) {
    step.fit(...given);
    return step.transform(X);
  }
  const fitted = step.fitTransform(...given);
  if (!counted) return fitted;
  // Training rows may come out otherwise than new ones, as with the jitter of KernelFeatures.
  const all = copyOf(step.transform(X));
  for (const [at, row] of counted.entries()) rowOf(all, row).set(rowOf(fitted, at));
  return all;
}

/**
 * Runs a fit of several estimators. If a later one fails, the earlier ones get their old state back: a new scaler
 * before an old model would predict nonsense in silence.
 * @template Result
 * @param {readonly Model[]} held
 * @param {() => Result} fit
 */
export function undoOnFailure(held, fit) {
  const before = held.map((step) => ({ step, _state: step._state, warnings: step.warnings }));
  try {
    return fit();
  } catch (error) {
    for (const { step, ...fields } of before) if (step._definition) Object.assign(step, fields);
    throw error;
  }
}
