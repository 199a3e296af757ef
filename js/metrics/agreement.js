// Metrics that compare predicted classes with true ones.

import { compute, output } from "../core/compute.js";
import { show } from "../core/errors.js";
import { invalidInput } from "../core/input.js";
import { classesOf, encodeLabels, toLabels } from "../core/labels.js";
import { Matrix } from "../core/matrix.js";
import { choice, resolveOptions } from "../core/schema.js";
import { sampleWeightParam, toWeights, weightSchema, whereCounted } from "../core/weights.js";
import { invalidOption, labelsParam, positiveClass, posLabelParam, toLabelsLike } from "./common.js";

/**
 * @import { Labels, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { WeightOptions, Weights } from "../core/weights.js"
 * @typedef {"binary" | "macro" | "weighted" | "micro" | null} Average
 */

// The values of ks_class_metric, ks_average and ks_confusion_scale.
const CLASS_METRICS = { precisionScore: 0, recallScore: 1, f1Score: 2 };
const AVERAGES = { binary: 0, macro: 0, weighted: 1, micro: 2 };
const SCALES = /** @type {const} */ ([null, "true", "pred", "all"]);

const confusionSchema = {
  labels: labelsParam,
  normalize: choice({
    default: null,
    choices: SCALES,
    help: "Divide by the row sums, the column sums or the total.",
  }),
  sampleWeight: sampleWeightParam,
};

const byClassSchema = {
  average: choice({
    default: "binary",
    choices: ["binary", "macro", "weighted", "micro", null],
    help: "Score the positive class, average over the classes, or (null) give each class's score.",
  }),
  posLabel: posLabelParam,
  labels: labelsParam,
  zeroDivision: choice({ default: 0, choices: [0, 1], help: "The score where there is no row to count." }),
  sampleWeight: sampleWeightParam,
};

/**
 * Catches probabilities or decision values that were passed in place of predicted classes.
 * @param {Float64Array} truth
 * @param {Float64Array} classes
 */
function refuseScores(truth, classes) {
  const fractions = classes.filter((label) => !Number.isInteger(label));
  if (fractions.length <= 2 || !truth.every(Number.isInteger)) return;
  throw invalidInput(
    `yPred holds scores such as ${show(fractions[0])}, but this metric compares classes. Give the result of predict.`,
  );
}

/**
 * Both lists, checked and without the rows of weight 0, and the classes that occur in either.
 * @param {unknown} yTrue
 * @param {unknown} yPred
 * @param {unknown} sampleWeight
 */
export function readPair(yTrue, yPred, sampleWeight) {
  const all = toLabels(yTrue, { name: "yTrue" });
  const weights = toWeights(sampleWeight, { length: all.length, lengthOf: "yTrue" });
  const truth = whereCounted(all, weights);
  const predicted = whereCounted(toLabelsLike(yPred, all, { name: "yPred", length: all.length }), weights);
  const classes = classesOf(toLabels([...classesOf(truth), ...classesOf(predicted)]));
  if (truth instanceof Float64Array && classes instanceof Float64Array) refuseScores(truth, classes);
  return { truth, predicted, classes, weights: whereCounted(weights, weights) };
}

/**
 * The fields of a `ks_predictions`.
 * @param {{ truth: Labels, predicted: Labels, weights: Weights }} pair
 * @param {Labels} classes
 * @returns {[number, number, Int32Array, Int32Array, Weights]}
 */
const encoded = ({ truth, predicted, weights }, classes) => [
  truth.length,
  classes.length,
  encodeLabels(truth, classes),
  encodeLabels(predicted, classes),
  weights,
];

/**
 * The classes that the `labels` option picks.
 * @param {{ truth: Labels, classes: Labels }} pair
 * @param {LabelsLike | null} labels
 */
export const chosenClasses = ({ truth, classes }, labels) =>
  labels ? toLabelsLike(labels, truth, { name: "labels" }) : classes;

/**
 * @param {string} owner
 * @param {unknown} yTrue
 * @param {unknown} yPred
 * @param {unknown} options
 */
function agreement(owner, yTrue, yPred, options) {
  const { sampleWeight } = resolveOptions(owner, weightSchema, options);
  const pair = readPair(yTrue, yPred, sampleWeight);
  const result = new Float64Array(3);
  compute("metric_agreement", ...encoded(pair, pair.classes), output(result));
  return { accuracy: result[0], balancedAccuracy: result[1], matthews: result[2] };
}

/**
 * The share of rows that are predicted rightly.
 * @type {(yTrue: LabelsLike, yPred: LabelsLike, options?: WeightOptions) => number}
 */
export const accuracyScore = (yTrue, yPred, options) =>
  agreement("accuracyScore", yTrue, yPred, options).accuracy;

/**
 * The mean recall of the classes in `yTrue`.
 * @type {(yTrue: LabelsLike, yPred: LabelsLike, options?: WeightOptions) => number}
 */
export const balancedAccuracyScore = (yTrue, yPred, options) =>
  agreement("balancedAccuracyScore", yTrue, yPred, options).balancedAccuracy;

/**
 * The correlation of true and predicted classes, from -1 to 1; 0 if either is constant.
 * @type {(yTrue: LabelsLike, yPred: LabelsLike, options?: WeightOptions) => number}
 */
export const matthewsCorrcoef = (yTrue, yPred, options) =>
  agreement("matthewsCorrcoef", yTrue, yPred, options).matthews;

/**
 * Counts of rows, or their weights, with a row for each true class and a column for each predicted one.
 * @param {LabelsLike} yTrue
 * @param {LabelsLike} yPred
 * @param {Partial<Params<typeof confusionSchema>>} [options]
 */
export function confusionMatrix(yTrue, yPred, options) {
  const { labels, normalize, sampleWeight } = resolveOptions("confusionMatrix", confusionSchema, options);
  const pair = readPair(yTrue, yPred, sampleWeight);
  const classes = chosenClasses(pair, labels);
  const table = new Matrix(classes.length, classes.length);
  compute("metric_confusion", ...encoded(pair, classes), SCALES.indexOf(normalize), output(table));
  return table;
}

/**
 * @param {keyof typeof CLASS_METRICS} owner
 * @param {unknown} yTrue
 * @param {unknown} yPred
 * @param {unknown} options
 * @returns {any}
 */
function byClass(owner, yTrue, yPred, options) {
  const { average, posLabel, labels, zeroDivision, sampleWeight } = resolveOptions(
    owner,
    byClassSchema,
    options,
  );
  const pair = readPair(yTrue, yPred, sampleWeight);
  let classes = chosenClasses(pair, labels);
  if (average === "binary") {
    const candidates = classesOf(toLabels([...pair.classes, ...classes]));
    if (candidates.length > 2) {
      throw invalidOption(
        `${owner}: average is "binary", but there are ${candidates.length} classes. ` +
          'Use "macro", "weighted", "micro", or null for a score for each class.',
      );
    }
    classes = toLabels([positiveClass(owner, candidates, posLabel)]);
  }
  const scores = new Float64Array(classes.length + 1);
  const settings = /** @type {const} */ ([CLASS_METRICS[owner], AVERAGES[average ?? "macro"], zeroDivision]);
  compute("metric_by_class", ...encoded(pair, classes), ...settings, output(scores));
  return average === null ? scores.slice(0, -1) : scores[classes.length];
}

/**
 * @typedef {<A extends Average = "binary">(
 *   yTrue: LabelsLike,
 *   yPred: LabelsLike,
 *   options?: Partial<Omit<Params<typeof byClassSchema>, "average">> & { average?: A },
 * ) => A extends null ? Float64Array : number} ClassMetric
 */

/**
 * Of the rows predicted to be in a class, the share that are.
 * @type {ClassMetric}
 */
export const precisionScore = (yTrue, yPred, options) => byClass("precisionScore", yTrue, yPred, options);

/**
 * Of the rows in a class, the share that are predicted to be.
 * @type {ClassMetric}
 */
export const recallScore = (yTrue, yPred, options) => byClass("recallScore", yTrue, yPred, options);

/**
 * The harmonic mean of precision and recall.
 * @type {ClassMetric}
 */
export const f1Score = (yTrue, yPred, options) => byClass("f1Score", yTrue, yPred, options);
