// A search as plain data, and back. Means and ranks are not stored: they follow from the fold scores.
import { isWarning, KernelscopeError } from "../core/errors.js";
import { decodeParams } from "../core/estimator.js";
import { isRecord } from "../core/input.js";
import { count, damaged, decodeState } from "../core/state.js";
import { isPlainData, saveHeld } from "../estimators/compose/delegate.js";
import { fullKey } from "./candidates.js";
import { rankResults, toResult } from "./ranking.js";

/**
 * @import { AnyEstimator, SavedModel } from "../core/estimator.js"
 * @import { Search } from "./search.js"
 */

/**
 * @param {Record<string, unknown>} record
 * @param {(key: string) => string} rename
 */
const renameKeys = (record, rename) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), value]));

/**
 * @param {Search<any, any>} search
 * @returns {SavedModel}
 */
export function saveSearch(search) {
  const { estimator, grid, _state: state, _definition } = search;
  /** @param {Record<string, unknown>} record */
  const inFull = (record) => renameKeys(record, (key) => fullKey(estimator, key));
  const options = { ...search._savedParams(), grid: inFull(grid) };
  const code = Object.entries(options).find(([, value]) => !isPlainData(value));
  if (code) {
    throw new KernelscopeError(
      "not-saveable",
      `${_definition.type}: ${code[0]} holds code, and a saved model holds data only. Save its bestEstimator.`,
    );
  }
  const results = state?.results.map(({ params, foldScores, error, warnings }) => ({
    params: inFull(params),
    foldScores: Array.from(foldScores, (score) => (Number.isNaN(score) ? null : score)),
    error,
    warnings,
  }));
  return search._saved(
    { estimator: saveHeld(estimator), ...structuredClone(options), writtenKeys: Object.keys(grid) },
    state && {
      nFeaturesIn: state.nFeaturesIn,
      results: structuredClone(results),
      bestEstimator: state.best && saveHeld(state.best),
    },
  );
}

/** @param {any} saved */
const isResult = (saved) =>
  isRecord(saved?.params) &&
  Array.isArray(saved.foldScores) &&
  saved.foldScores.length > 0 &&
  saved.foldScores.every((/** @type {unknown} */ score) => score === null || Number.isFinite(score)) &&
  (saved.error === null || isWarning(saved.error)) &&
  Array.isArray(saved.warnings) &&
  saved.warnings.every(isWarning);

/**
 * @param {typeof Search<any, any>} Class
 * @param {SavedModel} saved
 * @param {(saved: unknown) => AnyEstimator} restore
 */
export function restoreSearch(Class, { params, state }, restore) {
  const { estimator: savedEstimator, grid, writtenKeys, ...options } = params;
  if (!isRecord(grid) || !Array.isArray(writtenKeys)) throw damaged("params.grid is missing");
  const estimator = /** @type {any} */ (restore(savedEstimator));
  // A bare name comes back as written, unless a step has since gained a parameter that takes it over.
  const written = new Map(writtenKeys.map((key) => [fullKey(estimator, String(key)), String(key)]));
  /** @param {Record<string, unknown>} record @returns {any} */
  const asWritten = (record) => renameKeys(record, (key) => written.get(key) ?? key);
  const search = new Class(estimator, asWritten(grid), decodeParams(Class._definition.schema, options));
  if (state === null) return search;

  const { nFeaturesIn } = decodeState({ nFeaturesIn: count() }, state);
  if (!Array.isArray(state.results) || !state.results.every(isResult))
    throw damaged("state.results is malformed");
  const { results, tied } = rankResults(
    structuredClone(state.results).map((result) =>
      toResult({
        ...result,
        params: asWritten(result.params),
        foldScores: Float64Array.from(result.foldScores, (score) => score ?? Number.NaN),
      }),
    ),
  );
  if (tied.length === 0) throw damaged("no candidate in state.results has a score");
  const best = search.params.refit ? /** @type {any} */ (restore(state.bestEstimator)) : null;
  search._state = { nFeaturesIn, results, tied, best };
  return search;
}
