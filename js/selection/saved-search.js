// A search as plain data, and back. Means and ranks are not stored: they follow from the fold scores. Nor are times.
import { isWarning, KernelscopeError } from "../core/errors.js";
import { decodeParams } from "../core/estimator.js";
import { isRecord } from "../core/input.js";
import { count, damaged, decodeState } from "../core/state.js";
import { isPlainData, saveHeld } from "../estimators/compose/delegate.js";
import { isNoStep, stepKeys } from "../estimators/compose/replace-steps.js";
import { fullKey, gridsOf, mapGrids } from "./grids.js";
import { mapMetrics, rankResults, toResult } from "./ranking.js";

/**
 * @import { AnyEstimator, SavedModel } from "../core/estimator.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { FoldScores } from "./ranking.js"
 * @import { Search } from "./search.js"
 */

/**
 * A grid or a setting with other keys or, if it has whole steps, with those in another form. Then its keys stay as
 * written, since a bare name may mean another parameter for each choice of steps.
 * @param {Model} model
 * @param {{ rename: (key: string) => string, recast: (step: any) => unknown }} changes
 * @returns {(record: Record<string, unknown>) => any}
 */
const converter =
  (model, { rename, recast }) =>
  (record) => {
    const wholeSteps = stepKeys(model, record);
    /** @param {unknown} step */
    const one = (step) => (isNoStep(step) ? step : recast(step));
    const entries = Object.entries(record).map(([key, value]) => {
      if (wholeSteps.length === 0) return [rename(key), value];
      return [key, !wholeSteps.includes(key) ? value : Array.isArray(value) ? value.map(one) : one(value)];
    });
    return Object.fromEntries(entries);
  };

/** @param {FoldScores} scores */
function saveScores({ foldScores, trainScores }) {
  const list = (/** @type {Float64Array} */ scores) =>
    Array.from(scores, (score) => (Number.isNaN(score) ? null : score));
  return { foldScores: list(foldScores), ...(trainScores && { trainScores: list(trainScores) }) };
}

/**
 * @param {Search<any, any>} search
 * @returns {SavedModel}
 */
export function saveSearch(search) {
  const { estimator, grid, _state: state, _definition } = search;
  const inFull = converter(estimator, {
    rename: (key) => fullKey(estimator, key),
    recast: (step) => saveHeld(step.clone()),
  });
  const options = { ...search._savedParams(), grid: mapGrids(grid, inFull) };
  const code = Object.entries(options).find(([, value]) => !isPlainData(value));
  if (code) {
    throw new KernelscopeError(
      "not-saveable",
      `${_definition.type}: ${code[0]} holds code, and a saved model holds data only. Save its bestEstimator.`,
    );
  }
  const results = state?.results.map(({ params, iter, nResources, metrics, error, warnings, ...scores }) => ({
    params: inFull(params),
    ...(iter !== undefined && { iter, nResources }),
    ...saveScores(scores),
    ...mapMetrics(metrics, saveScores),
    error,
    warnings,
  }));
  const renamed = gridsOf(grid).filter((one) => stepKeys(estimator, one).length === 0);
  const writtenKeys = [...new Set(renamed.flatMap(Object.keys))];
  return search._saved(
    { estimator: saveHeld(estimator), ...structuredClone(options), writtenKeys },
    state && {
      nFeaturesIn: state.nFeaturesIn,
      results: structuredClone(results),
      ...(state.bestIndex !== state.tied[0] && { bestIndex: state.bestIndex }),
      bestEstimator: state.best && saveHeld(state.best),
    },
  );
}

const malformed = () => damaged("state.results is malformed");

/**
 * @param {any} saved
 * @returns {FoldScores}
 */
function restoreScores(saved) {
  /** @param {unknown} list */
  function toScores(list) {
    if (
      !Array.isArray(list) ||
      list.length === 0 ||
      !list.every((score) => score === null || Number.isFinite(score))
    )
      throw malformed();
    return Float64Array.from(list, (score) => score ?? Number.NaN);
  }
  return {
    foldScores: toScores(saved?.foldScores),
    trainScores: saved.trainScores === undefined ? undefined : toScores(saved.trainScores),
  };
}

/**
 * @param {any} saved
 * @param {number} _at
 * @param {any[]} all
 */
const isResult = (saved, _at, [first]) =>
  isRecord(saved?.params) &&
  (first.iter === undefined
    ? saved.iter === undefined
    : [saved.iter, saved.nResources].every(Number.isInteger)) &&
  `${Object.keys(saved.metrics ?? {})}` === `${Object.keys(first.metrics ?? {})}` &&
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
  if (![grid].flat().every(isRecord) || !Array.isArray(writtenKeys)) throw damaged("params.grid is missing");
  const estimator = /** @type {any} */ (restore(savedEstimator));
  // A bare name comes back as written, unless a step has since gained a parameter that takes it over.
  const written = new Map(writtenKeys.map((key) => [fullKey(estimator, String(key)), String(key)]));
  const asWritten = converter(estimator, { rename: (key) => written.get(key) ?? key, recast: restore });
  const space = mapGrids(/** @type {Record<string, unknown>} */ (grid), asWritten);
  const search = new Class(estimator, space, decodeParams(Class._definition.schema, options));
  if (state === null) return search;

  const { nFeaturesIn } = decodeState({ nFeaturesIn: count() }, state);
  if (!Array.isArray(state.results) || !state.results.every(isResult)) throw malformed();
  const { results, tied } = rankResults(
    structuredClone(state.results).map((result) =>
      toResult({
        ...result,
        params: asWritten(result.params),
        ...restoreScores(result),
        ...mapMetrics(result.metrics, restoreScores),
      }),
    ),
  );
  if (tied.length === 0) throw damaged("no candidate in state.results has a score");
  const bestIndex = /** @type {number} */ (state.bestIndex ?? tied[0]);
  if (!Number.isInteger(bestIndex) || !results[bestIndex])
    throw damaged("state.bestIndex names no candidate");
  const best = search.params.refit ? /** @type {any} */ (restore(state.bestEstimator)) : null;
  search._state = { nFeaturesIn, results, tied, bestIndex, best };
  return search;
}
