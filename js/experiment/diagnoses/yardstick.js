// One scale for every task: how far predictions get from the baseline towards perfection, and how much of that is luck.
import { Matrix } from "../../core/matrix.js";
import { readable } from "../../core/remedies.js";
import { StandardScaler } from "../../estimators/index.js";
import { accuracyScore, balancedAccuracyScore, meanSquaredError, r2Score } from "../../metrics/index.js";
import { tally } from "../../tables/table.js";

/**
 * @import { Label, Labels } from "../../core/labels.js"
 * @typedef {keyof typeof METRICS} Metric
 * @typedef {"train" | "validation" | "search" | "trial"} Source
 *
 * @typedef {object} Reading Predictions for some rows.
 * @property {Source} source
 * @property {any} y
 * @property {any} predicted
 * @property {Float64Array} [weights]
 * @property {Label} usual The baseline's answer.
 *
 * @typedef {object} Mark
 * @property {Source} source
 * @property {Metric} metric
 * @property {number} score
 * @property {number} baseline
 * @property {number} skill 0 at the baseline's score, and 1 at a perfect one.
 * @property {number} rows As many as would give a plain mean the same precision.
 */

export const METRICS = {
  r2: { words: "R²", scoring: "r2", measure: r2Score },
  accuracy: { words: "accuracy", scoring: "accuracy", measure: accuracyScore },
  balancedAccuracy: {
    words: "balanced accuracy",
    scoring: "balanced_accuracy",
    measure: balancedAccuracyScore,
  },
};

/** Guessing stays below this many standard errors 19 times in 20. */
const LUCKY = 1.64;
/** However few the rows, more skill than the second is not called luck. However many, less than the first is none. */
const [LEAST_SKILL, MOST_LUCK] = [0.02, 0.25];

/** The mean and the standard deviation. @param {Float64Array} values */
export function momentsOf(values) {
  const [mean] = new StandardScaler().fit(new Matrix(values.length, 1, values)).mean;
  return { mean, spread: Math.sqrt(meanSquaredError(values, values.slice().fill(mean))) };
}

/**
 * Balanced accuracy is only as precise as its rarest classes allow.
 * @param {Metric} metric
 * @param {Labels} y
 */
export function effectiveRows(metric, y) {
  if (metric !== "balancedAccuracy") return y.length;
  const counts = [...tally(y).values()];
  return (counts.length * counts.length) / counts.reduce((sum, count) => sum + 1 / count, 0);
}

/**
 * @param {Omit<Mark, "skill">} scores
 * @returns {Mark}
 */
export const withSkill = (scores) => ({
  ...scores,
  skill: (scores.score - scores.baseline) / (1 - scores.baseline),
});

/**
 * @param {Reading} reading Of two rows or more.
 * @param {Metric} metric
 */
export function markOf({ source, y, predicted, weights, usual }, metric) {
  const { measure } = METRICS[metric];
  const [score, baseline] = [predicted, new Array(y.length).fill(usual)].map((answers) =>
    measure(y, answers, { sampleWeight: weights }),
  );
  return withSkill({ source, metric, score, baseline, rows: effectiveRows(metric, y) });
}

/** Whether guessing could well have scored as much. @param {Mark} mark */
export function isAtBaseline({ metric, skill, baseline, rows }) {
  const luck = metric === "r2" ? 0 : LUCKY * Math.sqrt(baseline / (1 - baseline) / rows);
  return skill <= Math.max(LEAST_SKILL, Math.min(luck, MOST_LUCK));
}

/** The least difference in skill that is worth a word, and unlikely to be noise. @param {Mark} mark */
export const notable = ({ rows }) => Math.max(0.1, 1.5 / Math.sqrt(rows));

/** @param {number} score */
export const scoreText = (score) =>
  Math.abs(score) < 10 ? score.toFixed(3).replace(/^-(?=[0.]+$)/, "") : readable(score);

const PLACES = {
  train: "on the training rows",
  validation: "on the validation rows",
  search: "in cross-validation",
  trial: "on training rows held out in a trial",
};

/** "0.512 on the validation rows". @param {Mark} mark */
export const markText = ({ score, source }) => `${scoreText(score)} ${PLACES[source]}`;
