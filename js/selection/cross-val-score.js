// The cross-validated scores of one model, and what the other cross-validations share with that.

import { groupsParam } from "../core/groups.js";
import { resolveOptions } from "../core/schema.js";
import { sampleWeightParam } from "../core/weights.js";
import { withWarnings } from "../metrics/common.js";
import { cvParam, makeFolds } from "./cv.js";
import { runPlan, runPlanAsync } from "./plan.js";
import { toProblem } from "./problem.js";
import { ScoreTable } from "./score-table.js";
import { scoringParam } from "./scoring.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { Labels, LabelsLike } from "../core/labels.js"
 * @import { Params } from "../core/schema.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { RunOptions } from "../parallel/run.js"
 * @import { Fold } from "./folds.js"
 * @import { Entry, Plan } from "./plan.js"
 */

/**
 * @template Options, Result
 * @typedef {(model: Model, X: MatrixLike, y: LabelsLike, options?: Partial<Options>) => Result} Procedure
 */
/**
 * @template Options, Result
 * @typedef {(
 *   model: Model, X: MatrixLike, y: LabelsLike, options?: Partial<Options>, run?: RunOptions
 * ) => Promise<Result>} AsyncProcedure
 */
/**
 * @typedef {Float64Array & { warnings: Warning[] }} FoldScores
 */

export const crossValSchema = {
  cv: cvParam,
  scoring: scoringParam,
  groups: groupsParam,
  sampleWeight: sampleWeightParam,
};

/**
 * @param {Fold[]} folds
 * @param {number} row
 * @param {{ y?: Labels, scoresTrain?: boolean }} [more] For each task.
 * @returns {Entry[]}
 */
export const foldEntries = (folds, row, more) =>
  folds.map(({ train, test }, fold) => ({
    task: { train, test, settings: [{}], ...more },
    rows: [row],
    fold,
  }));

/** @type {Procedure<Params<typeof crossValSchema>, Plan<FoldScores>>} */
function planCrossVal(model, X, y, options) {
  const { cv, ...shared } = resolveOptions("crossValScore", crossValSchema, options);
  const problem = toProblem("crossValScore", model, X, y, shared);
  const folds = makeFolds(cv, problem);
  const table = new ScoreTable(1, folds.length);
  const finish = () => withWarnings(table.scores().data, [...folds.warnings, ...table.conclude()]);
  return { problem, table, entries: foldEntries(folds, 0), finish };
}

/**
 * The score of a fresh clone on each fold. A fold without one is NaN, and `warnings` on the result says why.
 * Given a search, this is nested cross-validation.
 * @type {Procedure<Params<typeof crossValSchema>, FoldScores>}
 */
export const crossValScore = (model, X, y, options) => runPlan(planCrossVal(model, X, y, options));

/** @type {AsyncProcedure<Params<typeof crossValSchema>, FoldScores>} */
export const crossValScoreAsync = async (model, X, y, options, run) =>
  runPlanAsync("crossValScore", planCrossVal(model, X, y, options), run);
