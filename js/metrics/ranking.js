// Metrics of how well scores put the rows of one class above the rest.

import { compute, output } from "../core/compute.js";
import { KernelscopeError, show } from "../core/errors.js";
import { Matrix, rowOf, takeColumns } from "../core/matrix.js";
import { boolean, choice, resolveOptions } from "../core/schema.js";
import { sampleWeightParam } from "../core/weights.js";
import { computeNumber, labelsParam, positiveClass, posLabelParam, undefinedMetric } from "./common.js";
import { classCodes, readScores } from "./scores.js";

/**
 * @import { Label, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { Scores } from "./scores.js"
 */

const areaSchema = {
  posLabel: posLabelParam,
  labels: labelsParam,
  average: choice({
    default: "macro",
    choices: ["macro", "weighted"],
    help: "With more than two classes, count each the same or by its size.",
  }),
  multiClass: choice({ default: "ovr", choices: ["ovr"], help: "Each class is scored against the rest." }),
  sampleWeight: sampleWeightParam,
};

/** @param {boolean} dropIntermediate */
const curveSchema = (dropIntermediate) => ({
  posLabel: posLabelParam,
  dropIntermediate: boolean({
    default: dropIntermediate,
    help: "Leave out points that add nothing to a plot.",
  }),
  sampleWeight: sampleWeightParam,
});
const rocSchema = curveSchema(true);
const precisionRecallSchema = curveSchema(false);

/**
 * Scores and codes that are fit to be ranked. Of two columns, only the positive class's is kept.
 * @param {string} owner
 * @param {unknown} yTrue
 * @param {unknown} yScore
 * @param {{ roc: boolean, posLabel: Label | null, labels?: LabelsLike | null, sampleWeight: unknown }} options
 */
function readRanking(owner, yTrue, yScore, { roc, posLabel, ...options }) {
  const rows = readScores(owner, yTrue, yScore, { name: "yScore", ...options });
  const { truth, classes, scores: table, weights } = rows;
  /** @type {Set<Label>} */
  const present = new Set(/** @type {Iterable<Label>} */ (truth));
  if (roc && present.size === 1) {
    throw undefinedMetric(
      `${owner} is undefined when every row is ${show(truth[0])}. Include rows of another class.`,
    );
  }
  const positives = table.cols > 2 ? [...classes] : [positiveClass(owner, classes, posLabel)];
  const absent = positives.find((label) => !present.has(label));
  if (absent !== undefined) {
    throw undefinedMetric(
      `${owner} is undefined when no row is ${show(absent)}. Include rows of that class.`,
    );
  }
  const scores = table.cols === 2 ? takeColumns(table, [positives[0] === classes[0] ? 0 : 1]) : table;
  return { scores, codes: classCodes(owner, { ...rows, scores }, posLabel), weights };
}

/**
 * @param {"rocAucScore" | "averagePrecisionScore"} owner
 * @param {unknown} yTrue
 * @param {unknown} yScore
 * @param {unknown} options
 */
function area(owner, yTrue, yScore, options) {
  const { average, posLabel, labels, sampleWeight } = resolveOptions(owner, areaSchema, options);
  const roc = owner === "rocAucScore";
  const { scores, codes, weights } = readRanking(owner, yTrue, yScore, {
    roc,
    posLabel,
    labels,
    sampleWeight,
  });
  return computeNumber("metric_area", roc, scores, codes, weights, average === "weighted");
}

/**
 * @param {"rocCurve" | "precisionRecallCurve"} owner
 * @param {unknown} yTrue
 * @param {unknown} yScore
 * @param {unknown} options
 */
function curve(owner, yTrue, yScore, options) {
  const roc = owner === "rocCurve";
  const { posLabel, dropIntermediate, sampleWeight } = resolveOptions(
    owner,
    roc ? rocSchema : precisionRecallSchema,
    options,
  );
  const { scores, codes, weights } = readRanking(owner, yTrue, yScore, { roc, posLabel, sampleWeight });
  if (scores.cols > 1) {
    throw new KernelscopeError(
      "shape-mismatch",
      `${owner} is for two classes, but there are ${scores.cols}. Give one class's scores, with labels for it and the rest.`,
    );
  }
  const table = new Matrix(3, scores.rows + 1);
  const points = new Uint32Array(1);
  compute("metric_curve", roc, scores, codes, weights, dropIntermediate, output(table), output(points));
  return [0, 1, 2].map((row) => rowOf(table, row).slice(0, points[0]));
}

/**
 * The area under the ROC curve: the chance that a positive row outscores a negative one, a tie counting half.
 * @param {LabelsLike} yTrue
 * @param {Scores} yScore Probabilities or decision values.
 * @param {Partial<Params<typeof areaSchema>>} [options]
 */
export const rocAucScore = (yTrue, yScore, options) => area("rocAucScore", yTrue, yScore, options);

/**
 * The precision at each threshold, weighted by the recall gained there.
 * @param {LabelsLike} yTrue
 * @param {Scores} yScore Probabilities or decision values.
 * @param {Partial<Params<typeof areaSchema>>} [options]
 */
export const averagePrecisionScore = (yTrue, yScore, options) =>
  area("averagePrecisionScore", yTrue, yScore, options);

/**
 * The false and true positive rates of `score >= threshold`. The thresholds fall, from Infinity.
 * @param {LabelsLike} yTrue
 * @param {Scores} yScore
 * @param {Partial<Params<ReturnType<typeof curveSchema>>>} [options]
 */
export function rocCurve(yTrue, yScore, options) {
  const [fpr, tpr, thresholds] = curve("rocCurve", yTrue, yScore, options);
  return { fpr, tpr, thresholds };
}

/**
 * The precision and recall of `score >= threshold`. The thresholds rise; the last point, (1, 0), has none.
 * @param {LabelsLike} yTrue
 * @param {Scores} yScore
 * @param {Partial<Params<ReturnType<typeof curveSchema>>>} [options]
 */
export function precisionRecallCurve(yTrue, yScore, options) {
  const [precision, recall, thresholds] = curve("precisionRecallCurve", yTrue, yScore, options);
  return { precision, recall, thresholds: thresholds.slice(0, -1) };
}
