// What a model says of each row when that row is held out.
import { counted, KernelscopeError, show, toError, within } from "../core/errors.js";
import { classesOf, toLabels } from "../core/labels.js";
import { Matrix, rowOf } from "../core/matrix.js";
import { choice, resolveOptions } from "../core/schema.js";
import { whereCounted } from "../core/weights.js";
import { isOurs, offers, typeOf } from "../estimators/compose/delegate.js";
import { withWarnings } from "../metrics/common.js";
import { crossValSchema, foldEntries } from "./cross-val-score.js";
import { makeFolds } from "./cv.js";
import { runPlan, runPlanAsync } from "./plan.js";
import { toProblem } from "./problem.js";
import { ScoreTable, tallyWarnings } from "./score-table.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { Label, Labels, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { AsyncProcedure } from "./cross-val-score.js"
 * @import { Fold } from "./folds.js"
 * @import { Said } from "./outcome.js"
 *
 * @typedef {Fold & Said} AnsweredFold
 * @typedef {Omit<Params<typeof crossValSchema>, "scoring"> & { asks: string[] }} Asking
 */

const { scoring: _, ...rowSchema } = crossValSchema;

// Frozen so that the type declarations keep the options that are spread in.
export const crossPredictSchema = Object.freeze({
  ...rowSchema,
  method: choice({
    default: "predict",
    choices: ["predict", "decisionFunction", "predictProba"],
    help: "What to ask the model.",
  }),
});

/**
 * @param {string} owner
 * @param {Model} model
 * @param {MatrixLike} X
 * @param {LabelsLike} y
 * @param {Partial<Asking>} options
 */
function planAnswers(owner, model, X, y, { cv = 5, asks, ...shared }) {
  // Nothing is scored, so a user's own model needs no `score`.
  const scoring = isOurs(model) ? null : () => 0;
  const problem = { ...toProblem(owner, model, X, y, { ...shared, scoring }), asks };
  const folds = makeFolds(cv, problem);
  const table = new ScoreTable(1, folds.length);

  function finish() {
    const outcomes = table.outcomes(0);
    const answered = outcomes.map(({ error, said }, fold) => {
      if (error) throw toError(within(`Fold ${fold + 1} of ${folds.length} gave no predictions. `, error));
      const { classes, answers } = /** @type {Said} */ (said);
      // A matrix that has come from a worker is a plain object.
      const whole = Object.entries(answers).map(([ask, one]) => [
        ask,
        one.cols ? new Matrix(one.rows, one.cols, one.data) : one,
      ]);
      return /** @type {AnsweredFold} */ ({ ...folds[fold], classes, answers: Object.fromEntries(whole) });
    });
    return { folds: answered, warnings: [...folds.warnings, ...tallyWarnings(outcomes)] };
  }

  return { problem, table, entries: foldEntries(folds, 0), finish, folds };
}

/**
 * Each fold's rows, and what its fit says of the held-out ones through each method that `asks` names.
 * @type {AsyncProcedure<Asking, { folds: AnsweredFold[], warnings: Warning[] }>}
 */
export const foldAnswersAsync = async (model, X, y, options, run) =>
  runPlanAsync("foldAnswers", planAnswers("foldAnswers", model, X, y, options ?? {}), run);

/**
 * @param {Fold[]} folds
 * @param {number} n
 */
function requireEachOnce(folds, n) {
  const times = new Int32Array(n);
  for (const { test } of folds) for (const row of test) times[row]++;
  const row = times.findIndex((count) => count !== 1);
  if (row < 0) return;
  throw new KernelscopeError(
    "invalid-split",
    `crossValPredict needs each row to be tested once, but row ${row} is tested ${counted(times[row], "time")}. ` +
      "Use folds such as KFold or LeaveOneOut.",
  );
}

/**
 * Probabilities with a column for every class. A class that a fold was not trained on gets 0.
 * @param {AnsweredFold[]} folds
 * @param {Label[]} classes
 * @param {number} n
 */
function gatherProbabilities(folds, classes, n) {
  const all = new Matrix(n, classes.length);
  for (const { test, classes: known = classes, answers } of folds) {
    const columns = Array.from(/** @type {ArrayLike<Label>} */ (known), (label) => classes.indexOf(label));
    for (const [at, row] of test.entries()) {
      for (const [column, value] of rowOf(answers.predictProba, at).entries())
        all.data[row * all.cols + columns[column]] = value;
    }
  }
  return all;
}

/**
 * @param {AnsweredFold[]} folds
 * @param {Label[]} classes
 */
function requireAllClasses(folds, classes) {
  for (const [fold, { classes: known = classes }] of folds.entries()) {
    const lacked = classes.find((label) => !(/** @type {Label[]} */ (known).includes(label)));
    if (lacked === undefined) continue;
    throw new KernelscopeError(
      "invalid-split",
      `Fold ${fold + 1} trains on no row of ${show(lacked)}, so its decision values cannot stand beside the others'. ` +
        "Use stratified folds, or merge rare classes.",
    );
  }
}

/**
 * The folds' answers in the order of the rows.
 * @param {AnsweredFold[]} folds
 * @param {string} method
 * @param {number} n
 */
function gather(folds, method, n) {
  const { cols } = folds[0].answers[method];
  const all = cols ? new Matrix(n, cols) : new Array(n);
  for (const { test, answers } of folds) {
    for (const [at, row] of test.entries()) {
      if (all instanceof Matrix) all.data.set(rowOf(answers[method], at), row * cols);
      else all[row] = answers[method][at];
    }
  }
  return all instanceof Matrix ? all : toLabels(all, { name: "the predictions" });
}

/**
 * For each row, the answer of a clone that was fitted without it. Every row must be tested once.
 * @template {"predict" | "decisionFunction" | "predictProba"} [Method="predict"]
 * @param {Model} model
 * @param {MatrixLike} X
 * @param {LabelsLike} y
 * @param {Partial<Omit<Params<typeof crossPredictSchema>, "method">> & { method?: Method }} [options]
 * @returns {{ predict: Labels, decisionFunction: Float64Array | Matrix, predictProba: Matrix }[Method]
 *   & { warnings: Warning[] }}
 */
export function crossValPredict(model, X, y, options) {
  const { method, ...shared } = resolveOptions("crossValPredict", crossPredictSchema, options);
  const plan = planAnswers("crossValPredict", model, X, y, { ...shared, asks: [method] });
  if (!offers(model, method)) {
    throw new KernelscopeError(
      "not-supported",
      `crossValPredict: ${typeOf(model._last ?? model)} has no ${method}. Choose another method, or another model.`,
    );
  }
  const {
    X: { rows: n },
    y: labels,
    weights,
  } = plan.problem;
  requireEachOnce(plan.folds, n);
  const { folds, warnings } = runPlan(plan);
  const classes = method === "predict" ? [] : [...classesOf(whereCounted(labels, weights))];
  if (method === "decisionFunction") requireAllClasses(folds, classes);
  const all = method === "predictProba" ? gatherProbabilities(folds, classes, n) : gather(folds, method, n);
  return /** @type {any} */ (withWarnings(all, warnings));
}
