// What a search's metric gives a model that has learnt nothing.
import { KernelscopeError } from "../../core/errors.js";
import { classesOf } from "../../core/labels.js";
import { Matrix } from "../../core/matrix.js";
import { TIE } from "../../selection/score-table.js";
import { scoreAnswers, scorers } from "../../selection/scoring.js";
import { standardError } from "../../selection/simplest.js";
import { baselinePrediction } from "./score.js";

/**
 * @import { Dataset } from "./load.js"
 * @import { Development } from "./split.js"
 */

/**
 * The score of always answering with the commonest class or the mean, and with each class's share as its probability.
 * @param {string} name
 * @param {Dataset} dataset
 * @param {Development} rows
 */
function baselineScore(name, dataset, rows) {
  const { y, weights = null } = rows;
  const labels = Array.from(/** @type {ArrayLike<any>} */ (y));
  const classes = scorers[name].task === "classification" ? classesOf(y) : [];
  const weightOf = (/** @type {unknown} */ wanted) =>
    labels.reduce(
      (sum, label, row) => sum + (wanted === undefined || label === wanted ? (weights?.[row] ?? 1) : 0),
      0,
    );
  const shares = Array.from(
    /** @type {ArrayLike<any>} */ (classes),
    (label) => weightOf(label) / weightOf(undefined),
  );
  const probabilities = () =>
    new Matrix(
      y.length,
      shares.length,
      Float64Array.from({ length: y.length * shares.length }, (_, at) => shares[at % shares.length]),
    );
  const answers = {
    classes,
    predict: () => new Array(y.length).fill(baselinePrediction(dataset, rows)),
    predictProba: probabilities,
    _classScores: () => (shares.length === 2 ? new Float64Array(y.length) : probabilities()),
  };
  return scoreAnswers({ name, posLabel: dataset.positiveClass }, answers, y, weights);
}

/**
 * Whether a candidate's score is no more than a standard error above the baseline's.
 * @param {{ meanScore: number, stdScore: number, foldScores: number[] }} candidate
 * @param {{ scoring: string, repeats: number }} search
 * @param {Dataset} dataset
 * @param {Development} rows
 */
export function scoresOnlyBaseline(candidate, { scoring, repeats }, dataset, rows) {
  try {
    const baseline = baselineScore(scoring, dataset, rows);
    // Always answering "yes" has a recall of 1, which says nothing against a model that has less.
    return baseline < 1 && candidate.meanScore <= baseline + standardError(candidate, repeats) + TIE;
  } catch (error) {
    if (error instanceof KernelscopeError && error.code === "undefined-metric") return false;
    throw error;
  }
}
