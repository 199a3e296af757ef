// Mean losses of probabilities and decision values.

import { show } from "../core/errors.js";
import { invalidInput } from "../core/input.js";
import { resolveOptions } from "../core/schema.js";
import { sampleWeightParam } from "../core/weights.js";
import { computeNumber, labelsParam, posLabelParam } from "./common.js";
import { classCodes, readScores } from "./scores.js";

/**
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Params } from "../core/schema.js"
 * @import { Scores } from "./scores.js"
 */

/** The values of `ks_loss`. */
const LOSSES = { logLoss: 0, brierScoreLoss: 1, hingeLoss: 2 };
/** What printing a probability to two decimals can change it by. */
const ROUNDING = 0.005;

const schema = { posLabel: posLabelParam, labels: labelsParam, sampleWeight: sampleWeightParam };

/** @param {Matrix} probabilities */
function checkProbabilities({ rows, cols, data }) {
  const remedy = "Give probabilities, such as the result of predictProba.";
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let at = i * cols; at < (i + 1) * cols; at++) {
      if (data[at] < 0 || data[at] > 1) throw invalidInput(`yProba[${i}] holds ${show(data[at])}. ${remedy}`);
      sum += data[at];
    }
    if (cols > 1 && Math.abs(sum - 1) > cols * ROUNDING) {
      throw invalidInput(`yProba[${i}] adds up to ${show(sum)}, not 1. ${remedy}`);
    }
  }
}

/**
 * @param {keyof typeof LOSSES} owner
 * @param {unknown} yTrue
 * @param {unknown} values
 * @param {unknown} options
 */
function meanLoss(owner, yTrue, values, options) {
  const { posLabel, labels, sampleWeight } = resolveOptions(owner, schema, options);
  const name = owner === "hingeLoss" ? "predDecision" : "yProba";
  const rows = readScores(owner, yTrue, values, { name, labels, sampleWeight });
  if (name === "yProba") checkProbabilities(rows.scores);
  return computeNumber(
    "metric_loss",
    LOSSES[owner],
    rows.scores,
    classCodes(owner, rows, posLabel),
    rows.weights,
  );
}

/**
 * The mean of -log(the probability given to the true class).
 * @param {LabelsLike} yTrue
 * @param {Scores} yProba The positive class's probabilities, or a column for each class.
 * @param {Partial<Params<typeof schema>>} [options]
 */
export const logLoss = (yTrue, yProba, options) => meanLoss("logLoss", yTrue, yProba, options);

/**
 * The mean squared error of probabilities: from 0 to 1 for two classes, and to 2 for more.
 * @param {LabelsLike} yTrue
 * @param {Scores} yProba The positive class's probabilities, or a column for each class.
 * @param {Partial<Params<typeof schema>>} [options]
 */
export const brierScoreLoss = (yTrue, yProba, options) => meanLoss("brierScoreLoss", yTrue, yProba, options);

/**
 * The mean of max(0, 1 - margin). With a column for each class, the margin is over the best wrong one.
 * @param {LabelsLike} yTrue
 * @param {Scores} predDecision The result of `decisionFunction`.
 * @param {Partial<Params<typeof schema>>} [options]
 */
export const hingeLoss = (yTrue, predDecision, options) =>
  meanLoss("hingeLoss", yTrue, predDecision, options);
