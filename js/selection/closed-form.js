// Leave-one-out without refitting. A ridge model gives every row's answer from one factorisation, provided that
// nothing else in it learns from the training rows: a scaler that saw the left-out row would leak it.
import { KernelscopeError } from "../core/errors.js";
import { takeLabels } from "../core/labels.js";
import { Matrix, rowOf } from "../core/matrix.js";
import { countedRows } from "../core/weights.js";
import { isPlainData } from "../estimators/compose/delegate.js";
import { Pipeline } from "../estimators/compose/pipeline.js";
import { hear, measure, stopwatch } from "./outcome.js";
import { scoreAnswers } from "./scoring.js";

/**
 * @import { Labels } from "../core/labels.js"
 * @import { Answers, Model } from "../estimators/compose/delegate.js"
 * @import { PathPoint } from "../estimators/predictor.js"
 * @import { Setting, Task } from "./fold-task.js"
 * @import { Outcome } from "./outcome.js"
 * @import { Problem } from "./problem.js"
 */

/** The closed form's rounding error could decide between classes that are closer than this. A refit settles it. */
const CLOSE_CALL = 1e-6;

/** @type {(task: Task, n: number) => boolean} */
const leavesOneOut = ({ train, test }, n) =>
  test.length === 1 && train.length === n - 1 && train.every((row, at) => row === at + Number(at >= test[0]));

/** @param {Float64Array} decisions Of one row. A single one is cut at 0. */
function isCloseCall(decisions) {
  const [second, first] = decisions.length === 1 ? [0, decisions[0]] : decisions.slice().sort().slice(-2);
  return Math.abs(first - second) < CLOSE_CALL;
}

/**
 * @param {Problem} problem
 * @param {Model} model
 * @param {Setting[]} settings
 * @param {Labels} y
 * @returns {(row: number) => (Answers | null)[]}
 */
function solve({ X, weights }, model, settings, y) {
  const candidates = settings.map((setting) => model.clone(setting));
  const before = candidates[0] instanceof Pipeline ? candidates[0].steps.slice(0, -1) : [];
  const lasts = candidates.map((candidate) => candidate._last ?? candidate);
  const [last] = lasts;
  if (!last._solveLeftOut || !before.every((step) => step._definition.tags?.stateless)) return () => [];
  const rows = last._trainingRows(before.reduce((input, step) => step.fitTransform(input), X));
  const target = last._target(y, X.rows, weights);
  const params = lasts.map((one) => one.params);
  /** @type {PathPoint[]} */
  const points = last._solveLeftOut(rows, target, params, weights);
  /** @type {Int32Array | undefined} */
  const codes = target.codes;
  return (row) => {
    // Without its only row a class is unknown to the fit, which then has other outputs.
    if (codes && codes.indexOf(codes[row]) === codes.lastIndexOf(codes[row])) return [];
    return points.map((point) => {
      const raw = point && rowOf(point.raw, row);
      if (!raw?.every(Number.isFinite) || (codes && isCloseCall(raw))) return null;
      return last._answers(new Matrix(1, raw.length, raw), target);
    });
  };
}

/**
 * @param {Problem} problem
 * @returns {(task: Task, model: Model) => (Outcome | null)[]} For a model that is all the library's own. A setting
 *   without an outcome needs an ordinary fit.
 */
export function closedForm(problem) {
  const { X, weights, asks } = problem;
  if (weights && countedRows(weights)) return () => [];
  /**
   * Tasks come fold after fold for the same settings, so only the latest solution is kept.
   * @type {{ key: unknown, model: Model, y: Labels, fitTime: number, answersAt: ReturnType<typeof solve> } | undefined}
   */
  let latest;

  /** @param {Task} task @param {Model} model */
  function solutionFor({ settings, y = problem.y }, model) {
    const key = isPlainData(settings) ? JSON.stringify(settings) : settings;
    const isSameTarget = latest?.y === y || latest?.y.every((label, row) => label === y[row]);
    if (latest?.key === key && latest.model === model && isSameTarget) return latest;
    const lap = stopwatch();
    latest = { key, model, y, fitTime: 0, answersAt: () => [] };
    try {
      latest.answersAt = solve(problem, model, settings, y);
    } catch (error) {
      // The ordinary fits need less memory, and say for themselves what is wrong.
      if (!(error instanceof KernelscopeError) || error.code === "internal") throw error;
    }
    latest.fitTime = lap() / (X.rows * settings.length);
    return latest;
  }

  return (task, model) => {
    if (task.scoresTrain || !leavesOneOut(task, X.rows)) return [];
    const { y, fitTime, answersAt } = solutionFor(task, model);
    const [label, weight] = [takeLabels(y, task.test), weights && takeLabels(weights, task.test)];
    return answersAt(task.test[0]).map((answers) => {
      if (!answers) return null;
      if (asks) return hear(asks, { ...answers, decisionFunction: answers._classScores }, null, []);
      const onTest = (/** @type {any} */ metric) => scoreAnswers(metric, answers, label, weight);
      return measure(problem, { onTest, onTrain: null, fitTime, warnings: [] });
    });
  };
}
