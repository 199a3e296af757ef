// What each round of successive halving spends, and on which rows.
import { toRandomState } from "../core/random-state.js";

/**
 * @import { RandomState } from "../core/random-state.js"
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
 * @param {any} model
 * @returns {number}
 */
function rowsOfEachClass(model) {
  const inner = model._last ?? model._wrapped;
  if (!inner) return 1;
  const within = rowsOfEachClass(inner);
  const folds = model._own?.cv;
  return typeof folds === "number" ? Math.max(folds, Math.ceil((within * folds) / (folds - 1))) : within;
}

/**
 * A share of each fold's rows, as scikit-learn draws it. Where its sample would be useless, this one goes on down the
 * same shuffle: to two rows, and to as many of each class as the fit needs. Accuracy needs no class among held-out rows.
 * @param {Fold[]} folds
 * @param {number} share
 * @param {Problem} problem
 * @param {number | RandomState} randomState
 * @returns {Fold[]}
 */
export function sampledFolds(folds, share, { model, y, weights, scoring, metrics }, randomState) {
  const hasClasses = model._role === "classifier";
  const isAccuracy = Object.values(metrics ?? [scoring]).every(
    (metric) => typeof metric !== "function" && metric.name === "accuracy",
  );
  /** @type {(rows: Int32Array, ofEachClass: number) => Int32Array} */
  function sample(rows, ofEachClass) {
    const size = Math.floor(share * rows.length);
    const taken = new Map();
    let counted = 0;
    const shuffled = toRandomState(randomState)
      .permutation(rows.length)
      .map((place) => rows[place]);
    return shuffled.filter((row, place) => {
      const counts = !weights || weights[row] > 0;
      const ofClass = taken.get(y[row]) ?? 0;
      const isNeeded = counts && (counted < LEAST_ROWS || ofClass < ofEachClass);
      if (isNeeded) counted++;
      if (isNeeded) taken.set(y[row], ofClass + 1);
      return place < size || isNeeded;
    });
  }
  return folds.map(({ train, test }) => ({
    train: sample(train, hasClasses ? rowsOfEachClass(model) : 0),
    test: sample(test, Number(hasClasses && !isAccuracy)),
  }));
}
