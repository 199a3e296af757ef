// Cross-validated scores of one model: as it is, and against the same on shuffled labels.

import { groupsParam } from "../core/groups.js";
import { takeLabels } from "../core/labels.js";
import { rowOf } from "../core/matrix.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer, resolveOptions } from "../core/schema.js";
import { countedRows, sampleWeightParam } from "../core/weights.js";
import { withWarnings } from "../metrics/common.js";
import { cvParam, makeFolds } from "./cv.js";
import { membersOf, permutationWithin } from "./groups.js";
import { runPlan, runPlanAsync } from "./plan.js";
import { toProblem } from "./problem.js";
import { ScoreTable, summarise, TIE } from "./score-table.js";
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
 * @typedef {{ score: number, permutationScores: Float64Array, pvalue: number, warnings: Warning[] }} PermutationTest
 */

export const crossValSchema = {
  cv: cvParam,
  scoring: scoringParam,
  groups: groupsParam,
  sampleWeight: sampleWeightParam,
};

// Frozen so that the type declarations keep the options that are spread in.
export const permutationSchema = Object.freeze({
  nPermutations: integer({
    default: 100,
    min: 1,
    max: 100_000,
    help: "How many times to shuffle the labels.",
  }),
  randomState: randomStateParam("The seed of the shuffles."),
  ...crossValSchema,
});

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
 * The sets of rows within which labels are shuffled, or null for all the rows. A row of weight 0 keeps its label.
 * @param {import("./problem.js").Problem} problem
 */
function exchangeable({ y, groups, weights }) {
  if (!weights || !countedRows(weights)) return groups && membersOf(groups);
  return membersOf(groups ?? new Float64Array(y.length)).flatMap((rows) => [
    rows.filter((row) => weights[row] > 0),
    ...rows.flatMap((row) => (weights[row] > 0 ? [] : [[row]])),
  ]);
}

/** @type {Procedure<Params<typeof permutationSchema>, Plan<PermutationTest>>} */
function planPermutations(model, X, y, options) {
  const owner = "permutationTestScore";
  const { nPermutations, randomState, cv, ...shared } = resolveOptions(owner, permutationSchema, options);
  const problem = toProblem(owner, model, X, y, shared);
  const folds = makeFolds(cv, problem);
  const table = new ScoreTable(nPermutations + 1, folds.length);
  const random = toRandomState(randomState);
  const members = exchangeable(problem);

  function* entries() {
    yield* foldEntries(folds, 0);
    for (let row = 1; row <= nPermutations; row++) {
      const order = members ? permutationWithin(members, random) : random.permutation(problem.y.length);
      const shuffled = takeLabels(problem.y, order);
      // Stratified folds depend on the labels, so they are cut again.
      yield* foldEntries(makeFolds(cv, { ...problem, y: shuffled }), row, { y: shuffled });
    }
  }

  function finish() {
    const warnings = [...folds.warnings, ...table.conclude()];
    const scores = table.scores();
    const means = Float64Array.from(
      { length: scores.rows },
      (_, row) => summarise(rowOf(scores, row)).meanScore,
    );
    const [score] = means;
    // The true labels count as one of the shuffles, and so does one without a score: both can only raise p.
    const asGood = means.filter((mean) => !(mean < score - TIE)).length;
    const pvalue = Number.isNaN(score) ? score : asGood / means.length;
    return { score, permutationScores: means.slice(1), pvalue, warnings };
  }

  return { problem, table, entries: entries(), finish };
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

/**
 * The mean cross-validated score, the same for shuffled labels, and the share of shuffles that do as well.
 * @type {Procedure<Params<typeof permutationSchema>, PermutationTest>}
 */
export const permutationTestScore = (model, X, y, options) => runPlan(planPermutations(model, X, y, options));
