// What one fit on one fold comes to: its scores, its doubts and the time that it took.
import { KernelscopeError, show, toWarning, warning, within } from "../core/errors.js";
import { Matrix } from "../core/matrix.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Answers } from "../estimators/compose/delegate.js"
 * @import { Problem } from "./problem.js"
 * @import { ResolvedScoring } from "./scoring.js"
 *
 * @typedef {object} Outcome
 * @property {number} score By the metric that decides. NaN if there is an `error`.
 * @property {number} [trainScore]
 * @property {Record<string, { score: number, trainScore?: number }>} [metrics] By each of several.
 * @property {number} [fitTime] In seconds. Settings that are fitted together each get an equal share.
 * @property {number} [scoreTime] Of scoring the held-out rows.
 * @property {Said} [said] In place of a score, if the problem `asks`.
 * @property {import("../estimators/compose/delegate.js").Model} [model]
 * @property {Warning} [error]
 * @property {Warning[]} warnings
 *
 * @typedef {{ classes?: import("../core/labels.js").Labels, answers: Record<string, any> }} Said By method.
 * @typedef {(metric: ResolvedScoring) => number} Scorer Of one model on one set of rows.
 */

/** Each call of the result gives the seconds since the last. No score ever depends on it. */
export function stopwatch() {
  let last = performance.now();
  return () => {
    const start = last;
    last = performance.now();
    return (last - start) / 1000;
  };
}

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
export function attempt(run) {
  try {
    return run();
  } catch (error) {
    return failure(error);
  }
}

/** @type {(scorer: Scorer, metric: ResolvedScoring) => Outcome} */
const scored = (scorer, metric) =>
  attempt(() => {
    const score = scorer(metric);
    if (Number.isFinite(score)) return { score, warnings: [] };
    const message = `The score is ${show(score)}. A scoring function must return a finite number.`;
    throw new KernelscopeError("undefined-metric", message);
  });

/**
 * Scores a fit by each metric. Only the held-out score of the one that decides can fail it: any other that is undefined
 * is NaN, with a warning.
 * @param {Problem} problem
 * @param {{ onTest: Scorer, onTrain: Scorer | null, fitTime: number, warnings: Warning[] }} fit
 * @returns {Outcome}
 */
export function measure({ scoring, metrics }, { onTest, onTrain, fitTime, warnings }) {
  const named = Object.entries(metrics ?? { "The score": scoring });
  const deciding = named.findIndex(([, metric]) => metric === scoring);
  const lap = stopwatch();
  const tests = named.map(([, metric]) => scored(onTest, metric));
  const scoreTime = lap();
  const trains = onTrain && named.map(([, metric]) => scored(onTrain, metric));
  const scores = tests.map(({ score }, at) => ({ score, ...(trains && { trainScore: trains[at].score }) }));
  const { error } = tests[deciding];
  const gaps = named.flatMap(([name], at) => {
    const gap = tests[at].error ?? trains?.[at].error;
    return gap && gap !== error
      ? within(`${name} is NaN${tests[at].error ? "" : " on the training rows"}. `, gap)
      : [];
  });
  return {
    ...scores[deciding],
    ...(metrics && { metrics: Object.fromEntries(named.map(([name], at) => [name, scores[at]])) }),
    fitTime,
    scoreTime,
    ...(error && { error }),
    warnings: error ? gaps : [...warnings, ...gaps],
  };
}

/**
 * @param {string[]} asks
 * @param {Record<string, any>} model Fitted, or its answers.
 * @param {Matrix | null} X
 * @param {Warning[]} warnings
 * @returns {Outcome}
 */
export function hear(asks, model, X, warnings) {
  const answers = Object.fromEntries(asks.map((method) => [method, model[method](X)]));
  return { score: Number.NaN, said: { classes: model.classes, answers }, warnings };
}

/**
 * One number of each outcome; NaN where it has none.
 * @param {Outcome[]} outcomes
 * @param {"score" | "trainScore" | "fitTime" | "scoreTime"} kind
 * @param {string} [metric] One of several; otherwise the one that decides.
 */
export const columnOf = (outcomes, kind, metric) =>
  Float64Array.from(
    outcomes,
    (outcome) => Object(metric === undefined ? outcome : outcome.metrics?.[metric])[kind] ?? Number.NaN,
  );

/**
 * The answers about a run of the rows.
 * @param {Answers} answers
 * @param {number} start
 * @param {number} end
 * @returns {Answers}
 */
export function answersWithin({ classes, predict, _classScores, predictProba }, start, end) {
  /** @param {() => any} answer */
  const cut = (answer) => () => {
    const all = answer();
    if (!(all instanceof Matrix)) return all.slice(start, end);
    return new Matrix(end - start, all.cols, all.data.subarray(start * all.cols, end * all.cols));
  };
  return {
    classes,
    predict: cut(predict),
    _classScores: cut(_classScores),
    predictProba: predictProba && cut(predictProba),
  };
}
