// What can be said of a model that learns without labels: a detector of outliers, or a projection.
import { Matrix } from "../../core/matrix.js";
import { offers } from "../../estimators/compose/delegate.js";
import * as metrics from "../../metrics/index.js";

/**
 * @import { Label, Labels } from "../../core/labels.js"
 * @import { WeightOptions } from "../../core/weights.js"
 * @import { Pipeline } from "../../estimators/index.js"
 * @import { Answers } from "./score.js"
 */

/**
 * @param {Float64Array} decisions A detector's, which are positive for the rows inside its boundary.
 * @returns {Answers}
 */
export const detections = (decisions) => ({
  goal: "detection",
  predicted: decisions.map((value) => (value > 0 ? 1 : -1)),
  decisions,
});

/**
 * @param {Pipeline} model It ends in a transformer.
 * @param {Matrix} X
 * @param {Matrix} components Its output for X.
 * @returns {Answers}
 */
export function projections(model, X, components) {
  const last = model._last;
  const reconstructionError = () => {
    const seen = /** @type {Matrix} */ (model._delegate(X)[1]);
    return Math.sqrt(metrics.meanSquaredError(seen.data, last.inverseTransform(components).data));
  };
  return {
    goal: "projection",
    predicted: new Float64Array(0),
    components,
    ...(offers(last, "inverseTransform") && { reconstructionError }),
  };
}

/**
 * The rows of the positive class, if there is one, are the outliers that a detector should find.
 * @param {Labels} y
 * @param {Answers} answers
 * @param {Label | null} positiveClass
 * @param {WeightOptions} weighting
 * @returns {Record<string, () => number>}
 */
export function detectionMetrics(y, { predicted, decisions }, positiveClass, weighting) {
  const outlierShare = () => metrics.accuracyScore(new Float64Array(y.length).fill(-1), predicted, weighting);
  if (positiveClass === null) return { outlierShare };
  const truth = Float64Array.from(/** @type {ArrayLike<Label>} */ (y), (label) =>
    label === positiveClass ? -1 : 1,
  );
  const ofOutliers = { average: /** @type {const} */ ("macro"), labels: [-1], ...weighting };
  return {
    outlierShare,
    precision: () => Number(metrics.precisionScore(truth, predicted, ofOutliers)),
    recall: () => Number(metrics.recallScore(truth, predicted, ofOutliers)),
    rocAuc: () => metrics.rocAucScore(truth, /** @type {Float64Array} */ (decisions), weighting),
  };
}

/**
 * @param {Answers} answers
 * @returns {Record<string, () => number>}
 */
export function projectionMetrics({ components = new Matrix(0, 0), reconstructionError }) {
  const { cols, data } = components;
  return {
    variance: () => cols * metrics.meanSquaredError(data, new Float64Array(data.length)),
    ...(reconstructionError && { reconstructionError }),
  };
}
