// Matches probabilities or decision values to the classes that they speak for.

import { counted, KernelscopeError, show } from "../core/errors.js";
import { isList, toList, toMatrix, toVector } from "../core/input.js";
import { classesOf, encodeLabels, toLabels } from "../core/labels.js";
import { Matrix, takeRows } from "../core/matrix.js";
import { countedRows, toWeights, whereCounted } from "../core/weights.js";
import { invalidOption, positiveClass, showList, toLabelsLike, undefinedMetric } from "./common.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Label, Labels, LabelsLike } from "../core/labels.js"
 * @import { Weights } from "../core/weights.js"
 * @typedef {ArrayLike<number> | MatrixLike} Scores One for each row, or a table with a column for each class.
 * @typedef {{ truth: Labels, classes: Labels, scores: Matrix, weights: Weights }} ScoredRows Without those of weight 0.
 */

/**
 * @param {string} owner
 * @param {Labels} truth
 * @param {LabelsLike} labels
 * @param {Weights} weights
 */
function statedClasses(owner, truth, labels, weights) {
  const stated = toLabelsLike(labels, truth, { name: "labels" });
  const classes = classesOf(stated);
  if (classes.some((label, code) => label !== stated[code])) {
    throw invalidOption(
      `${owner}: labels is not sorted, but columns always follow sorted order: ${showList(classes)}.`,
    );
  }
  const stray = encodeLabels(truth, classes).findIndex((code, row) => code < 0 && weights?.[row] !== 0);
  if (stray < 0) return classes;
  throw new KernelscopeError(
    "invalid-input",
    `yTrue[${stray}] is ${show(truth[stray])}, which is not in labels. Add it there, or train on rows of every class.`,
    { values: { cause: "unseen-class", label: truth[stray] } },
  );
}

/**
 * @param {string} owner
 * @param {unknown} yTrue
 * @param {unknown} values
 * @param {{ name: string, labels?: LabelsLike | null, sampleWeight: unknown }} options `name` is what messages call `values`.
 * @returns {ScoredRows}
 */
export function readScores(owner, yTrue, values, { name, labels, sampleWeight }) {
  const column = isList(values) && !isList(values[0]) ? toVector(values, { name }) : null;
  const scores = column ? new Matrix(column.length, 1, column) : toMatrix(values, { name });
  const truth = toLabels(toList(yTrue, { name: "yTrue", length: scores.rows, lengthOf: name }), {
    name: "yTrue",
  });
  const weights = toWeights(sampleWeight, { length: truth.length, lengthOf: "yTrue" });
  const suitsColumns = (/** @type {Labels} */ { length }) =>
    scores.cols === 1 ? length <= 2 : length === scores.cols;
  let classes = labels ? statedClasses(owner, truth, labels, weights) : classesOf(truth);
  // A class whose rows all have the weight 0 may have a column or not.
  if (!labels && !suitsColumns(classes)) classes = classesOf(whereCounted(truth, weights));
  if (suitsColumns(classes)) {
    const rows = countedRows(weights);
    return {
      truth: whereCounted(truth, weights),
      classes,
      scores: rows ? takeRows(scores, rows) : scores,
      weights: whereCounted(weights, weights),
    };
  }
  const sizes = `${name} has ${counted(scores.cols, "column")} for ${counted(classes.length, "class", "classes")}`;
  if (!labels && classes.length < scores.cols) {
    throw undefinedMetric(
      `${owner}: ${sizes} in yTrue. Include rows of every class, or list them all in labels.`,
    );
  }
  throw new KernelscopeError(
    "shape-mismatch",
    `${owner}: ${sizes} (${showList(classes)}). One column serves two classes; more need a column each.`,
  );
}

/**
 * Each row's class as the core wants it: its column, or with a single column 1 for the positive class.
 * @param {string} owner
 * @param {ScoredRows} rows
 * @param {Label | null} posLabel
 */
export function classCodes(owner, { truth, classes, scores }, posLabel) {
  if (scores.cols > 1) return encodeLabels(truth, classes);
  const positive = positiveClass(owner, classes, posLabel);
  const codes = new Int32Array(truth.length);
  for (let i = 0; i < truth.length; i++) codes[i] = truth[i] === positive ? 1 : 0;
  return codes;
}
