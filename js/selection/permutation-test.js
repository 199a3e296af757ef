// Whether a cross-validated score is more than luck: the same again, on shuffled labels.
import { takeLabels } from "../core/labels.js";
import { rowOf } from "../core/matrix.js";
import { randomStateParam, toRandomState } from "../core/random-state.js";
import { integer, resolveOptions } from "../core/schema.js";
import { countedRows } from "../core/weights.js";
import { crossValSchema, foldEntries } from "./cross-val-score.js";
import { makeFolds } from "./cv.js";
import { membersOf, permutationWithin } from "./groups.js";
import { runPlan } from "./plan.js";
import { toProblem } from "./problem.js";
import { ScoreTable, summarise, TIE } from "./score-table.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Params } from "../core/schema.js"
 * @import { Procedure } from "./cross-val-score.js"
 * @import { Plan } from "./plan.js"
 *
 * @typedef {{ score: number, permutationScores: Float64Array, pvalue: number, warnings: Warning[] }} PermutationTest
 */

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
 * The mean cross-validated score, the same for shuffled labels, and the share of shuffles that do as well.
 * @type {Procedure<Params<typeof permutationSchema>, PermutationTest>}
 */
export const permutationTestScore = (model, X, y, options) => runPlan(planPermutations(model, X, y, options));
