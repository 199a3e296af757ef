// Training and held-out scores against one parameter, or against the number of training rows.
import { counted, show } from "../core/errors.js";
import { isList } from "../core/input.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { boolean, other, resolveOptions } from "../core/schema.js";
import { invalidOption } from "../metrics/common.js";
import { crossValSchema } from "./cross-val-score.js";
import { makeFolds } from "./cv.js";
import { fullKey } from "./grids.js";
import { runPlan, runPlanAsync } from "./plan.js";
import { toProblem } from "./problem.js";
import { ScoreTable } from "./score-table.js";
import { settingEntries } from "./shared-work.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Params } from "../core/schema.js"
 * @import { AsyncProcedure, Procedure } from "./cross-val-score.js"
 * @import { Plan } from "./plan.js"
 *
 * @typedef {{ trainScores: Matrix, testScores: Matrix, warnings: Warning[] }} Curve A column for each fold.
 * @typedef {Curve & { trainSizes: Int32Array }} LearningCurve
 */

export const validationCurveSchema = {
  paramName: other({
    default: "",
    help: "The parameter to vary, named as in a grid.",
    expected: 'the name of a parameter, such as "gamma"',
    accepts: (value) => typeof value === "string" && value !== "",
  }),
  paramRange: other({
    default: /** @type {ArrayLike<any>} */ ([]),
    help: "Its values.",
    expected: "a list of one or more values",
    accepts: (value) => isList(value) && value.length > 0,
  }),
  ...crossValSchema,
};

export const learningCurveSchema = {
  trainSizes: other({
    default: /** @type {ArrayLike<number>} */ ([0.1, 0.325, 0.55, 0.775, 1]),
    help: "Shares of a fold's training rows or, if any is above 1, numbers of rows.",
    expected: "a list of numbers above 0",
    accepts: (value) =>
      isList(value) &&
      value.length > 0 &&
      Array.from(value).every((size) => typeof size === "number" && size > 0),
  }),
  shuffle: boolean({ default: false, help: "Take each fold's training rows at random, not from its start." }),
  randomState: { ...randomStateParam("The seed of the shuffle."), when: { shuffle: [true] } },
  ...crossValSchema,
};

/**
 * @param {ScoreTable} table
 * @param {Warning[]} warnings
 * @returns {Curve}
 */
const toCurve = (table, warnings) => ({
  trainScores: table.scores("trainScore"),
  testScores: table.scores(),
  warnings: [...warnings, ...table.conclude()],
});

/** @type {Procedure<Params<typeof validationCurveSchema>, Plan<Curve>>} */
function planValidationCurve(model, X, y, options) {
  const { paramName, paramRange, cv, ...shared } = resolveOptions(
    "validationCurve",
    validationCurveSchema,
    options,
  );
  const problem = toProblem("validationCurve", model, X, y, shared);
  const key = fullKey(model, paramName);
  const folds = makeFolds(cv, problem);
  const table = new ScoreTable(paramRange.length, folds.length);
  const settings = Array.from(paramRange, (value) => ({ [key]: value }));
  const entries = settingEntries(problem, { settings, folds, table, scoresTrain: true, isCold: true });
  return { problem, table, entries, settings, finish: () => toCurve(table, folds.warnings) };
}

/**
 * Distinct row counts, ascending.
 * @param {number[]} sizes
 * @param {number} most
 */
function toRowCounts(sizes, most) {
  const areShares = sizes.every((size) => size <= 1);
  const counts = areShares ? sizes.map((share) => Math.max(1, Math.floor(share * most))) : sizes;
  const stray = counts.find((size) => !Number.isInteger(size) || size > most);
  if (stray === undefined) return Int32Array.from(new Set(counts)).sort();
  throw invalidOption(
    `learningCurve: trainSizes holds ${show(stray)}, and a fold trains on ${counted(most, "row")}. ` +
      `Give shares up to 1, or whole numbers up to ${most}.`,
  );
}

/** @type {Procedure<Params<typeof learningCurveSchema>, Plan<LearningCurve>>} */
function planLearningCurve(model, X, y, options) {
  const params = resolveOptions("learningCurve", learningCurveSchema, options);
  const problem = toProblem("learningCurve", model, X, y, params);
  const folds = makeFolds(params.cv, problem);
  const trainSizes = toRowCounts(Array.from(params.trainSizes), folds[0].train.length);
  const table = new ScoreTable(trainSizes.length, folds.length);
  const random = toRandomState(params.randomState);
  const orders = folds.map(({ train }) =>
    params.shuffle ? random.permutation(train.length).map((place) => train[place]) : train,
  );

  function* entries() {
    for (const [row, size] of trainSizes.entries()) {
      for (const [fold, { test }] of folds.entries()) {
        const task = { train: orders[fold].slice(0, size), test, settings: [{}], scoresTrain: true };
        yield { task, rows: [row], fold };
      }
    }
  }

  return {
    problem,
    table,
    entries: entries(),
    finish: () => ({ trainSizes, ...toCurve(table, folds.warnings) }),
  };
}

/**
 * Scores with a row for each value of one parameter.
 * @type {Procedure<Params<typeof validationCurveSchema>, Curve>}
 */
export const validationCurve = (model, X, y, options) => runPlan(planValidationCurve(model, X, y, options));

/** @type {AsyncProcedure<Params<typeof validationCurveSchema>, Curve>} */
export const validationCurveAsync = async (model, X, y, options, run) =>
  runPlanAsync("validationCurve", planValidationCurve(model, X, y, options), run);

/**
 * Scores with a row for each number of training rows.
 * @type {Procedure<Params<typeof learningCurveSchema>, LearningCurve>}
 */
export const learningCurve = (model, X, y, options) => runPlan(planLearningCurve(model, X, y, options));

/** @type {AsyncProcedure<Params<typeof learningCurveSchema>, LearningCurve>} */
export const learningCurveAsync = async (model, X, y, options, run) =>
  runPlanAsync("learningCurve", planLearningCurve(model, X, y, options), run);
