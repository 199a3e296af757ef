// What is kept of a search when the model or the data change under it: all that still has a meaning.
import {
  definitionOf,
  isMissing,
  KernelscopeError,
  keyAt,
  leakingCount,
  loadDataSync,
  rewriteGrids,
  schemaOf,
  scorers,
  stepNames,
  tagsOf,
  taskOf,
  testsSingleRows,
  valuesOf,
  withGrid,
} from "../../js/inspect/index.js";
import { modelOf } from "../shared/steps.js";
import { foldsForData } from "./fold-kinds.js";

/**
 * @import { Data, Search, Step } from "../../js/inspect/index.js"
 * @typedef {{ steps: Step[], data: Record<string, any>, split: Record<string, any> }} Setup
 */

export const USUAL_FOLDS = Object.freeze({ nSplits: 5, shuffle: true });
/** Enough generated rows for every class to appear. */
const ROWS_SAMPLED = 200;

/**
 * The entries that the new steps can take. One model's parameters pass to the next by name.
 * @param {Search["grid"]} grid
 * @param {Step[]} before
 * @param {Step[]} after
 * @returns {Search["grid"]}
 */
export function carriedGrid(grid, before, after) {
  const [oldNames, names] = [before, after].map(stepNames);
  /** @param {{ index: number, isReplaced: boolean }} searched */
  function placeOf({ index, isReplaced }) {
    if (index === before.length - 1) return after.length - 1;
    const at = names.indexOf(oldNames[index]);
    // Another step has taken its place, as when one of the grid's own is used.
    return at < 0 && isReplaced && before.length === after.length ? index : at;
  }
  return rewriteGrids(grid, before, (searched) => {
    const { name, entry, owners, isReplaced } = searched;
    const at = placeOf(searched);
    if (at < leakingCount(after)) return [];
    const keepsStep = isReplaced && definitionOf(owners[0]).role === definitionOf(after[at]).role;
    const param = name && schemaOf(after[at])[name];
    const isTaken = isReplaced
      ? keepsStep
      : param && (valuesOf(entry, param) ?? Object.values(entry).flat()).every(param.accepts);
    return isTaken ? [[keyAt(names[at], name), entry]] : [];
  });
}

/**
 * Whether a model can be scored by a metric, whatever the number of classes.
 * @param {string} scoring
 * @param {Setup} setup
 */
export function canScore(scoring, { steps, data }) {
  const { task, needsProbabilities } = scorers[scoring];
  return task === data.task && (!needsProbabilities || Boolean(tagsOf(modelOf({ steps })).probabilities));
}

/**
 * Whether a metric has a value on each fold. Most have none, or none that means anything, on a single row.
 * @param {string} scoring
 * @param {Search} search
 * @param {Pick<Setup, "data">} setup
 */
export const suitsFolds = (scoring, search, { data }) =>
  data.group !== undefined || !testsSingleRows(search) || /^(accuracy|neg_(?!root))/.test(scoring);

/**
 * @param {Search["cv"]} folds
 * @param {Setup} before
 * @param {Setup} after
 */
function carriedFolds(folds, before, after) {
  const hasValidation = "validation" in after.data || after.split.validationSize > 0;
  if (folds.type === "validation") return hasValidation ? folds : USUAL_FOLDS;
  return foldsForData(folds, before.data, after.data);
}

/**
 * @param {Search | null} search
 * @param {Setup} before
 * @param {Setup} after
 * @returns {any} A search as a user might write it.
 */
export function carriedSearch(search, before, after) {
  if (!search || !taskOf(after.steps)) return null;
  const grid = carriedGrid(search.grid, before.steps, after.steps);
  const suits = before.data === after.data || suitsFolds(search.scoring, search, after);
  return {
    ...withGrid(search, grid),
    cv: carriedFolds(search.cv, before, after),
    scoring: canScore(search.scoring, after) && suits ? search.scoring : undefined,
    alsoScoring: search.alsoScoring?.filter((name) => canScore(name, after)),
    // The checks of a score take minutes on some tables, so on other data they wait to be asked for again.
    ...(before.data !== after.data && { nested: null, permutations: 0 }),
  };
}

/**
 * The page's thread asks, so a table is not loaded for it.
 * @param {Data} data
 */
export function hasManyClasses(data) {
  const column = data.table?.columns.indexOf(data.target) ?? -1;
  const seen = new Set();
  /** @param {any[]} row */
  const isThird = (row) => !isMissing(row[column]) && seen.add(row[column]).size > 2;
  if (column >= 0) return Boolean(data.table?.rows.some(isThird));
  try {
    const sample = data.nSamples > ROWS_SAMPLED ? { ...data, nSamples: ROWS_SAMPLED } : data;
    return Number(loadDataSync(sample).classes?.length) > 2;
  } catch (error) {
    if (error instanceof KernelscopeError) return false;
    throw error;
  }
}

/**
 * A metric of two classes, such as F1, becomes its mean over the classes when there are more, and goes back.
 * @param {string} scoring
 * @param {Data} before
 * @param {Data} after
 */
export function scoringForClasses(scoring, before, after) {
  const { forManyClasses } = scorers[scoring];
  if (forManyClasses) return hasManyClasses(after) ? forManyClasses : scoring;
  const forTwo = Object.keys(scorers).find((name) => scorers[name].forManyClasses === scoring);
  return forTwo && !hasManyClasses(after) && hasManyClasses(before) ? forTwo : scoring;
}
