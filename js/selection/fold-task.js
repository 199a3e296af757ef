// The unit of work of every cross-validation: fit some settings on one fold, and score them. The same code runs
// on the caller's thread and in a worker, which is why both give the same bits.
import { KernelscopeError, show, toWarning, warning } from "../core/errors.js";
import { takeLabels } from "../core/labels.js";
import { takeColumns, takeRows } from "../core/matrix.js";
import { withPossibleRemedies } from "../estimators/compose/advice.js";
import { isOurs } from "../estimators/compose/delegate.js";
import { fitTransform } from "../estimators/compose/fit-step.js";
import { Pipeline } from "../estimators/compose/pipeline.js";
import { scoreAnswers, scoreModel } from "./scoring.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Labels } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Weights } from "../core/weights.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Problem } from "./problem.js"
 */

/**
 * @typedef {Record<string, unknown>} Setting Overrides of the model's parameters.
 *
 * @typedef {object} Task
 * @property {Int32Array} train
 * @property {Int32Array} test
 * @property {Setting[]} settings If several, they differ only in the last step's `pathParams`.
 * @property {string} [inputKey] Tasks with the same key give their last step the same rows.
 * @property {Labels} [y] Labels to use in place of the problem's.
 * @property {boolean} [scoresTrain] Whether to score the training rows too.
 *
 * @typedef {{ score: number, trainScore?: number, error?: Warning, warnings: Warning[] }} Outcome
 * @typedef {{ X: Matrix, y: Labels, groups: Labels | null, weights: Weights, XTest: Matrix, yTest: Labels,
 *   testWeights: Weights, warnings: Warning[] }} FoldData
 */

/** Prepared folds are kept for later tasks until they hold this many values: 64 MiB. */
const MOST_KEPT_VALUES = 2 ** 23;

/**
 * @param {any} error
 * @returns {Outcome}
 */
export const failure = (error) => ({
  score: Number.NaN,
  error:
    error instanceof KernelscopeError
      ? toWarning(error)
      : warning("fit-failed", String(error?.message ?? error)),
  warnings: [],
});

/**
 * @param {() => Outcome} run
 * @returns {Outcome}
 */
function attempt(run) {
  try {
    const outcome = run();
    if (Number.isFinite(outcome.score)) return outcome;
    const message = `The score is ${show(outcome.score)}. A scoring function must return a finite number.`;
    return failure(new KernelscopeError("undefined-metric", message));
  } catch (error) {
    return failure(error);
  }
}

/**
 * Whether the steps before the last may be fitted once for many settings. A user's own code may be random, change
 * its input or want the whole pipeline, so it always gets clone-and-fit.
 * @param {Problem} problem
 */
export const sharesWork = ({ model, scoring }) =>
  typeof scoring !== "function" && [model, ...(model._held ?? [])].every(isOurs);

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
  };
}

/**
 * @param {Model[]} steps
 * @param {FoldData} fold
 */
function throughSteps(steps, fold) {
  for (const step of steps) {
    fold.X = fitTransform(step, fold.X, fold.y, fold.weights);
    fold.XTest = step.transform(fold.XTest);
    fold.warnings.push(...step.warnings);
  }
  return fold;
}

/**
 * @param {Problem["scoring"]} scoring
 * @param {Model} model
 * @param {FoldData} fold
 * @param {boolean} [scoresTrain]
 * @returns {Outcome}
 */
function fitAndScore(scoring, model, fold, scoresTrain) {
  const { X, y, groups, weights, XTest, yTest, testWeights, warnings } = fold;
  const options = {
    ...(groups && model._takesGroups && { groups }),
    ...(weights && { sampleWeight: weights }),
  };
  if (Object.keys(options).length > 0) model.fit(X, y, options);
  else model.fit(X, y);
  return {
    score: scoreModel(scoring, model, XTest, yTest, testWeights),
    trainScore: scoresTrain ? scoreModel(scoring, model, X, y, weights) : undefined,
    warnings: [...warnings, ...(model.warnings ?? [])],
  };
}

/**
 * @param {Problem["scoring"]} scoring
 * @param {Model[]} models
 * @param {FoldData} fold
 * @returns {(Outcome | null)[]} Null for a setting that is left to an ordinary fit.
 */
function scoreAlongPath(scoring, models, { X, y, weights, XTest, yTest, testWeights, warnings }) {
  const [first] = models;
  if (models.length < 2 || typeof scoring === "function") return [];
  try {
    /** @type {import("../estimators/predictor.js").PathAnswers} */
    const points = first._pathAnswers(models, X, y, XTest, weights);
    return points.map(
      (point) =>
        point &&
        attempt(() => ({
          score: scoreAnswers(scoring, point.answers, yTest, testWeights),
          warnings: [...warnings, ...point.warnings],
        })),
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
  const { model, scoring } = problem;
  /** @type {Map<string | undefined, FoldData>} */
  const kept = new Map();
  let keptValues = 0;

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

  /** @param {Task} task */
  const runSeparately = (task) =>
    task.settings.map((setting) =>
      attempt(() => {
        const candidate = model.clone(setting);
        return fitAndScore(scoring, candidate, cutFold(problem, task, candidate), task.scoresTrain);
      }),
    );

  /** @param {Task} task */
  function runTogether(task) {
    try {
      const candidates = task.settings.map((setting) => model.clone(setting));
      const fold = prepare(task, candidates[0]);
      const lasts = candidates.map((candidate) => candidate._last ?? candidate);
      const path = scoreAlongPath(scoring, lasts, fold);
      return lasts.map(
        (last, i) => path[i] ?? attempt(() => fitAndScore(scoring, last, fold, task.scoresTrain)),
      );
    } catch (error) {
      return task.settings.map(() => failure(error));
    }
  }

  const run = sharesWork(problem) ? runTogether : runSeparately;
  return (task) => run(task).map((outcome, i) => advised(outcome, model, task.settings[i]));
}
