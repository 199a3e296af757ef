// The unit of work of every cross-validation: fit some settings on one fold, and score them. The same code runs
// on the caller's thread and in a worker, which is why both give the same bits.
import { KernelscopeError } from "../core/errors.js";
import { fitOptionsFor } from "../core/groups.js";
import { takeLabels } from "../core/labels.js";
import { Matrix, takeColumns, takeRows } from "../core/matrix.js";
import { withPossibleRemedies } from "../estimators/compose/advice.js";
import { isOurs } from "../estimators/compose/delegate.js";
import { fitTransform } from "../estimators/compose/fit-step.js";
import { Pipeline } from "../estimators/compose/pipeline.js";
import { closedForm } from "./closed-form.js";
import { answersWithin, attempt, failure, hear, measure, stopwatch } from "./outcome.js";
import { scoresByFunction } from "./problem.js";
import { scoreAnswers, scorerOf } from "./scoring.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Labels } from "../core/labels.js"
 * @import { Weights } from "../core/weights.js"
 * @import { Answers, Model } from "../estimators/compose/delegate.js"
 * @import { Outcome, Scorer } from "./outcome.js"
 * @import { Problem } from "./problem.js"
 */

/**
 * @typedef {Record<string, unknown>} Setting Overrides of the model's parameters.
 *
 * @typedef {object} Task
 * @property {Int32Array} train
 * @property {Int32Array} test
 * @property {Setting[]} settings If several, they differ only in the last step's `pathParams`.
 * @property {number} [variant] Which of the problem's `variants` to fit, in place of its model.
 * @property {string} [inputKey] Tasks with the same key give their last step the same rows.
 * @property {Labels} [y] Labels to use in place of the problem's.
 * @property {boolean} [scoresTrain] Whether to score the training rows too.
 *
 * @typedef {{ X: Matrix, y: Labels, groups: Labels | null, weights: Weights, XTest: Matrix, yTest: Labels,
 *   testWeights: Weights, warnings: Warning[], stepsTime: number }} FoldData `stepsTime` is what the steps before
 *   the last have taken.
 */

/** Prepared folds are kept for later tasks until they hold this many values: 64 MiB. */
const MOST_KEPT_VALUES = 2 ** 23;

/**
 * Whether the steps before the last may be fitted once for many settings. A user's own code may be random, change
 * its input or want the whole pipeline, so it always gets clone-and-fit.
 * @param {Problem} problem
 * @param {Model} model
 */
export const sharesWork = (problem, model) =>
  !problem.keepsModels && !scoresByFunction(problem) && [model, ...(model._held ?? [])].every(isOurs);

/**
 * @param {Problem} problem
 * @param {Task} task
 * @param {Model} model
 * @returns {FoldData}
 */
function cutFold({ X, y, groups, weights }, { train, test, y: labels = y }, model) {
  /** @param {Int32Array} rows */
  const cut = (rows) => (model._isPairwise ? takeColumns(takeRows(X, rows), train) : takeRows(X, rows));
  return {
    X: cut(train),
    y: takeLabels(labels, train),
    groups: groups && takeLabels(groups, train),
    weights: weights && takeLabels(weights, train),
    XTest: cut(test),
    yTest: takeLabels(labels, test),
    testWeights: weights && takeLabels(weights, test),
    warnings: [],
    stepsTime: 0,
  };
}

/**
 * @param {Model[]} steps
 * @param {FoldData} fold
 */
function throughSteps(steps, fold) {
  const lap = stopwatch();
  for (const step of steps) {
    fold.X = fitTransform(step, fold.X, fold.y, fold.weights);
    fold.XTest = step.transform(fold.XTest);
    fold.warnings.push(...step.warnings);
  }
  fold.stepsTime = lap();
  return fold;
}

/**
 * A user's own model gets a third argument only if there is something in it.
 * @type {(model: Model, X: Matrix, y: Labels, options: object) => unknown}
 */
export const fitWith = (model, X, y, options) =>
  Object.keys(options).length > 0 ? model.fit(X, y, options) : model.fit(X, y);

/**
 * @param {Problem} problem
 * @param {Model} model
 * @param {FoldData} fold
 * @param {boolean} [scoresTrain]
 */
function fitAndScore(problem, model, fold, scoresTrain) {
  const { X, y, weights, XTest, yTest, testWeights, warnings, stepsTime } = fold;
  const lap = stopwatch();
  fitWith(model, X, y, fitOptionsFor(model, fold));
  const doubts = [...warnings, ...(model.warnings ?? [])];
  if (problem.asks) return hear(problem.asks, model, XTest, doubts);
  const outcome = measure(problem, {
    fitTime: stepsTime + lap(),
    warnings: doubts,
    onTest: scorerOf(model, XTest, yTest, testWeights),
    onTrain: scoresTrain ? scorerOf(model, X, y, weights) : null,
  });
  return problem.keepsModels ? { ...outcome, model } : outcome;
}

/** @type {(top: Matrix, bottom: Matrix) => Matrix} */
function stacked(top, bottom) {
  const both = new Matrix(top.rows + bottom.rows, top.cols);
  both.data.set(top.data);
  both.data.set(bottom.data, top.data.length);
  return both;
}

/**
 * @param {Problem} problem
 * @param {Model[]} models
 * @param {FoldData} fold
 * @param {boolean} [scoresTrain]
 * @returns {(Outcome | null)[]} Null for a setting that is left to an ordinary fit.
 */
function scoreAlongPath(problem, models, fold, scoresTrain) {
  if (models.length < 2) return [];
  const { X, y, weights, XTest, yTest, testWeights, warnings, stepsTime } = fold;
  /** @type {(answers: Answers, start: number, labels: Labels, rowWeights: Weights) => Scorer} */
  const scorer = (answers, start, labels, rowWeights) => (metric) => {
    const own = scoresTrain ? answersWithin(answers, start, start + labels.length) : answers;
    return scoreAnswers(/** @type {any} */ (metric), own, labels, rowWeights);
  };
  try {
    const lap = stopwatch();
    /** @type {import("../estimators/predictor.js").PathAnswers} */
    const points = models[0]._pathAnswers(models, X, y, scoresTrain ? stacked(XTest, X) : XTest, weights);
    const fitTime = stepsTime + lap() / models.length;
    return points.map(
      (point) =>
        point &&
        measure(problem, {
          fitTime,
          warnings: [...warnings, ...point.warnings],
          onTest: scorer(point.answers, 0, yTest, testWeights),
          onTrain: scoresTrain ? scorer(point.answers, XTest.rows, y, weights) : null,
        }),
    );
  } catch (error) {
    // One bad setting, or a path's greater need for memory, must not fail the settings that fit alone.
    if (error instanceof KernelscopeError && error.code !== "internal") return [];
    throw error;
  }
}

/**
 * Shared work fits the steps one by one, so no pipeline has been through their advice.
 * @param {Outcome} outcome
 * @param {Model} model
 * @param {Setting} setting
 * @returns {Outcome}
 */
function advised(outcome, model, setting) {
  const { error, warnings } = outcome;
  if (![error, ...warnings].some((report) => report?.remedies?.length)) return outcome;
  const candidate = model.clone(setting);
  return {
    ...outcome,
    error: error && withPossibleRemedies(error, candidate),
    warnings: warnings.map((doubt) => withPossibleRemedies(doubt, candidate)),
  };
}

/**
 * @param {Problem} problem
 * @returns {(task: Task) => Outcome[]} An outcome for each setting. A fit that fails is an outcome too.
 */
export function taskRunner(problem) {
  /** @type {Map<string | undefined, FoldData>} */
  const kept = new Map();
  let keptValues = 0;
  const withoutFitting = closedForm(problem);

  /** @param {Task} task @param {Model} candidate */
  function prepare(task, candidate) {
    const known = kept.get(task.inputKey);
    if (known) return known;
    const before = candidate instanceof Pipeline ? candidate.steps.slice(0, -1) : [];
    const fold = throughSteps(before, cutFold(problem, task, candidate));
    keptValues += fold.X.data.length + fold.XTest.data.length;
    if (task.inputKey !== undefined && keptValues <= MOST_KEPT_VALUES) kept.set(task.inputKey, fold);
    return fold;
  }

  /** @param {Task} task @param {Model} model */
  const runSeparately = (task, model) =>
    task.settings.map((setting) =>
      attempt(() => {
        const candidate = model.clone(setting);
        return fitAndScore(problem, candidate, cutFold(problem, task, candidate), task.scoresTrain);
      }),
    );

  /** @param {Task} task @param {Model} model */
  function runTogether(task, model) {
    try {
      const known = withoutFitting(task, model);
      if (known.length > 0 && known.every(Boolean)) return /** @type {Outcome[]} */ (known);
      const candidates = task.settings.map((setting) => model.clone(setting));
      const fold = prepare(task, candidates[0]);
      const lasts = candidates.map((candidate) => candidate._last ?? candidate);
      const path = scoreAlongPath(problem, lasts, fold, task.scoresTrain);
      return lasts.map(
        (last, i) => known[i] ?? path[i] ?? attempt(() => fitAndScore(problem, last, fold, task.scoresTrain)),
      );
    } catch (error) {
      return task.settings.map(() => failure(error));
    }
  }

  return (task) => {
    const model = problem.variants?.[task.variant ?? -1] ?? problem.model;
    const run = sharesWork(problem, model) ? runTogether : runSeparately;
    return run(task, model).map((outcome, i) => advised(outcome, model, task.settings[i]));
  };
}
