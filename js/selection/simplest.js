// The one-standard-error rule: of the candidates that the folds cannot tell from the best, take the simplest.
import { replaceSteps } from "../estimators/compose/replace-steps.js";
import { paramFinder } from "./params.js";
import { TIE } from "./score-table.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Fold } from "./folds.js"
 * @import { SearchResult } from "./ranking.js"
 */

export const ONE_STANDARD_ERROR = "one-standard-error";

/**
 * How many times over some folds test the rows, and at least 1.
 * @param {readonly Fold[]} folds
 * @param {number} rows
 */
export const repeatsOf = (folds, rows) =>
  Math.max(1, folds.reduce((tested, { test }) => tested + test.length, 0) / rows);

/**
 * Of the mean of the folds' scores: their sample standard deviation, over the root of the number of folds in one
 * repeat. Further repeats test the same rows, so they cannot make the mean any surer about new ones.
 * @param {{ meanScore: number, stdScore: number, foldScores: ArrayLike<number> }} scores
 * @param {number} repeats
 */
export function standardError({ meanScore, stdScore, foldScores }, repeats) {
  // Equal scores leave a standard deviation of rounding error.
  if (stdScore <= TIE * Math.abs(meanScore)) return 0;
  return stdScore / Math.sqrt(Math.max(1, foldScores.length - 1) / repeats);
}

/**
 * The keys along which a setting can be made simpler, each with the sign of growing complexity.
 * @param {Model} given
 * @param {Record<string, unknown>} setting
 */
function directionsAt(given, setting) {
  const written = Object.entries(setting).map(([key, value]) => [
    key,
    typeof value === "number" ? { key } : value,
  ]);
  const { model, params } = replaceSteps(given, Object.fromEntries(written));
  const candidate = given.clone(setting);
  return Object.entries(params).flatMap(([name, place]) => {
    const simpler = typeof setting[place?.key] === "number" && paramFinder(model, name)(candidate)?.simpler;
    return simpler ? { key: String(place.key), sign: simpler === "lower" ? 1 : -1 } : [];
  });
}

/**
 * A C cannot be weighed against an alpha, nor one kernel against another. So the rivals are of the winner's kind: they
 * have its keys, and differ from it only in numbers. They are compared by one key after another, as written.
 * @param {Model} model
 * @param {SearchResult[]} results
 * @param {{ bestIndex: number, repeats: number }} found
 * @param {Warn} warn
 */
export function simplestIndex(model, results, { bestIndex, repeats }, warn) {
  const best = results[bestIndex];
  const directions = directionsAt(model, best.params);
  if (directions.length === 0 && results.length > 1) {
    warn(
      "nothing-simpler",
      "No parameter of the best setting has a simpler side, so the best score decided.",
      { values: {} },
    );
  }
  const floor = best.meanScore - standardError(best, repeats) - TIE;
  const entries = Object.entries(best.params);
  /** @param {SearchResult} result */
  const isRival = ({ params, meanScore, iter }) =>
    meanScore >= floor &&
    iter === best.iter &&
    Object.keys(params).length === entries.length &&
    entries.every(([key, value]) =>
      typeof value === "number" ? typeof params[key] === "number" : params[key] === value,
    );
  /** @type {(a: SearchResult, b: SearchResult) => number} */
  const compare = (a, b) =>
    directions.map(({ key, sign }) => sign * (a.params[key] - b.params[key])).find(Boolean) ??
    a.rank - b.rank;
  return results.indexOf(results.filter(isRival).sort(compare)[0]);
}
