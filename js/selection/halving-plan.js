// What each round of successive halving spends, and on which rows.
import { toRandomState } from "../core/random-state.js";
import { Partition } from "./folds.js";

/**
 * @import { RandomState } from "../core/random-state.js"
 * @import { Setting } from "./fold-task.js"
 * @import { Fold } from "./folds.js"
 * @import { Problem } from "./problem.js"
 * @typedef {{ nCandidates: number, nResources: number }} Step
 */

/** R² and its kin are undefined on fewer. */
const LEAST_ROWS = 2;

/**
 * The powers of `factor` up to `limit`. A logarithm would be a round short at 3^5 = 243.
 * @param {number} factor Above 1.
 * @param {number} limit
 */
function powersUpTo(factor, limit) {
  const powers = [1];
  for (let next = factor; next <= limit; next *= factor) powers.push(next);
  return powers;
}

/**
 * Each round keeps 1 / factor of the candidates, and gives them factor times the resources.
 * @param {number} candidates
 * @param {{ factor: number, least: number, most: number, exhausts?: boolean, aggressiveElimination?: boolean }} budget
 *   `exhausts` starts above `least` if the last round would otherwise leave resources unused.
 * @returns {Step[]}
 */
export function halvingSchedule(candidates, { factor, least, most, exhausts, aggressiveElimination }) {
  const needed = powersUpTo(factor, candidates);
  const first = exhausts ? Math.max(least, Math.floor(most / needed[needed.length - 1])) : least;
  const possible = powersUpTo(factor, Math.floor(most / first));
  const rounds = aggressiveElimination ? needed.length : Math.min(needed.length, possible.length);
  // Aggressive elimination stays at the first size until the rest of the rounds can be afforded.
  const delay = aggressiveElimination ? needed.length - possible.length : 0;
  let left = candidates;
  return Array.from({ length: rounds }, (_, round) => {
    const nCandidates = left;
    left = Math.ceil(left / factor);
    return {
      nCandidates,
      nResources: Math.min(most, Math.floor(possible[Math.max(0, round - delay)] * first)),
    };
  });
}

/**
 * How many rows of each class a fit needs. A calibration or a tuned threshold needs one for each of its own folds, and
 * enough outside each fold for the model within.
 * @param {any} model Or any other value of a setting, which needs 1.
 * @returns {number}
 */
function rowsOfEachClass(model) {
  const inner = model?._last ?? model?._wrapped;
  if (!inner) return 1;
  const within = rowsOfEachClass(inner);
  const cv = model._own?.cv;
  const folds = cv instanceof Partition ? cv.params.nSplits : cv;
  return typeof folds === "number" ? Math.max(folds, Math.ceil((within * folds) / (folds - 1))) : within;
}

/**
 * A share of each fold's rows, as scikit-learn draws it. Where its sample would be useless, this one goes on down the
 * same shuffle: to two rows, and to as many of each class as the fits need, each from another group. Accuracy needs no
 * class among held-out rows.
 * @param {Fold[]} folds
 * @param {Problem} problem
 * @param {{ share: number, settings: Setting[], randomState: number | RandomState }} round
 * @returns {Fold[]}
 */
export function sampledFolds(folds, problem, { share, settings, randomState }) {
  const { model, y, groups, weights, scoring, metrics } = problem;
  const hasClasses = model._role === "classifier";
  const isAccuracy = Object.values(metrics ?? [scoring]).every(
    (metric) => typeof metric !== "function" && metric.name === "accuracy",
  );
  /** @type {(rows: Int32Array, ofEachClass: number) => Int32Array} */
  function sample(rows, ofEachClass) {
    const size = Math.floor(share * rows.length);
    /** @type {Map<unknown, Set<unknown>>} For each class, the groups or else the rows that it was needed from. */
    const taken = new Map();
    let counted = 0;
    const shuffled = toRandomState(randomState)
      .permutation(rows.length)
      .map((place) => rows[place]);
    return shuffled.filter((row, place) => {
      const counts = !weights || weights[row] > 0;
      const [sources, source] = [taken.get(y[row]) ?? new Set(), groups?.[row] ?? row];
      const isLacked = sources.size < ofEachClass && !sources.has(source);
      const isNeeded = counts && (counted < LEAST_ROWS || isLacked);
      if (isNeeded) counted++;
      if (isNeeded) taken.set(y[row], sources.add(source));
      return place < size || isNeeded;
    });
  }
  // A setting may put a whole model in place of the last step.
  const needed = settings
    .flatMap(Object.values)
    .reduce((most, value) => Math.max(most, rowsOfEachClass(value)), rowsOfEachClass(model));
  // Whole groups cannot be spread over a model's own folds as evenly as rows.
  const toTrain = groups && needed > 1 ? 2 * needed : needed;
  return folds.map(({ train, test }) => ({
    train: sample(train, hasClasses ? toTrain : 0),
    test: sample(test, Number(hasClasses && !isAccuracy)),
  }));
}
