// Each of these makes a search that was on offer the experiment's own.
import {
  changedFolds,
  changeFor,
  gridsOf,
  methodOf,
  resolveGrid,
  rewriteGrids,
  SEARCH_METHODS,
  schemaOf,
  spaceOf,
  withGrid,
  withoutMethod,
} from "../../../js/inspect/index.js";
import { gridAxesOf } from "../../engine/tuning.js";
import { keyOf } from "../../shared/keys.js";
import { withSearch } from "../carried.js";
import { suitsFolds, USUAL_FOLDS } from "../carried-search.js";
import { kindOf, splitterFor } from "../fold-kinds.js";
import { entryFor, extended, rangeOf, usualEntry } from "../grids.js";

/**
 * @import { Grid, Search } from "../../../js/inspect/index.js"
 * @import { Controller, Patch } from "../controller.js"
 * @import { Entry } from "../grids.js"
 */

/**
 * The experiment with the search that is on show.
 * @param {Controller} controller
 * @param {number} [variant]
 */
export function shownTuning(controller, variant) {
  const experiment = controller.tuning(variant);
  return { ...experiment, search: /** @type {Search} */ (experiment.search) };
}

/**
 * @param {Controller} controller
 * @param {Search} search
 * @param {number} [variant] It has a search of its own, or else shares the experiment's.
 * @returns {Patch}
 */
function sectionsOf(controller, search, variant) {
  const { experiment } = controller;
  if (variant === undefined) return withSearch(experiment, search);
  const own = experiment.variants[variant];
  return own.search ? { variants: experiment.variants.with(variant, { ...own, search }) } : { search };
}

/** @type {(controller: Controller, patch: Record<string, unknown>, variant?: number) => Patch} */
const sectionsWith = (controller, patch, variant) =>
  sectionsOf(controller, { ...shownTuning(controller, variant).search, ...patch }, variant);

/**
 * To edit a search is to ask for it, so it runs though the one before was cancelled.
 * @param {Controller} controller
 * @param {Patch} sections
 */
function ask(controller, sections) {
  controller.update(sections);
  controller.resumeAll();
}

/**
 * @param {Controller} controller
 * @param {Record<string, unknown>} patch
 * @param {number} [variant]
 */
export const changeSearch = (controller, patch, variant) =>
  ask(controller, sectionsWith(controller, patch, variant));

/**
 * @param {Controller} controller
 * @param {number} [variant]
 */
export const stopChecking = (controller, variant) =>
  controller.update(sectionsWith(controller, { nested: null, permutations: 0 }, variant));

/**
 * Outer folds that were like the search's own stay so.
 * @param {Controller} controller
 * @param {Record<string, unknown>} change
 * @param {number} [variant]
 */
export function changeFolds(controller, change, variant) {
  const { cv, nested } = shownTuning(controller, variant).search;
  const next = changedFolds(cv, change);
  changeSearch(controller, { cv: next, nested: keyOf(nested) === keyOf(cv) ? next : nested }, variant);
}

/**
 * Another kind of folds, with its usual sizes. The metric changes if single rows have none, and folds that go forward
 * in time take the rows in their order. The checks of the score wait to be asked for again, since their cost changes.
 * @param {Controller} controller
 * @param {(typeof import("../fold-kinds.js").FOLD_KINDS)[number]} kind
 */
export function chooseFolds(controller, kind) {
  const experiment = shownTuning(controller);
  const { data, search } = experiment;
  const wasPlain = kindOf(search.cv).stratified && !search.cv.type.includes("Stratified");
  const stratify = data.task === "classification" && !wasPlain;
  const type = splitterFor(kind, { stratify, hasGroups: "group" in data });
  const cv = changedFolds({ ...USUAL_FOLDS, type, randomState: search.cv.randomState }, kind.usual ?? {});
  const next = { ...search, cv, nested: null, permutations: 0 };
  const scoring = suitsFolds(search.scoring, next, experiment) ? search.scoring : undefined;
  const order = type === "TimeSeriesSplit" && changeFor(experiment, { action: "keep-order" });
  ask(controller, { ...sectionsWith(controller, { ...next, scoring }), ...order });
}

/**
 * One fixed set of rows in place of folds, which leaves nothing to nest.
 * @param {Controller} controller
 */
export const scoreOnValidationRows = (controller) =>
  changeSearch(controller, { cv: "validation", nested: null });

/**
 * @param {Controller} controller
 * @param {number} [variant]
 */
export function reshuffleFolds(controller, variant) {
  const { randomState = 0 } = shownTuning(controller, variant).search.cv;
  changeFolds(controller, { shuffle: true, randomState: (randomState + 1) % 2 ** 32 }, variant);
}

/**
 * @param {Controller} controller
 * @param {readonly Grid[]} grids
 * @param {number} [variant]
 */
export function changeGrids(controller, grids, variant) {
  const { search } = shownTuning(controller, variant);
  ask(controller, sectionsOf(controller, withGrid(search, spaceOf([...grids])), variant));
}

/**
 * Puts some entries in the place of one, or after the others if the grid lacks it.
 * @param {Controller} controller
 * @param {{ key: string, at: number, variant?: number }} place `at` says which of the search's grids.
 * @param {[string, Entry][]} entries
 */
function splice(controller, { key, at, variant }, entries) {
  const grids = gridsOf(shownTuning(controller, variant).search.grid);
  const all = Object.entries({ ...grids[at], [key]: grids[at][key] }).flatMap((one) =>
    one[0] === key ? entries : [one],
  );
  changeGrids(controller, grids.with(at, Object.fromEntries(all)), variant);
}

/**
 * @param {Controller} controller
 * @param {string} key
 * @param {Entry} entry
 * @param {number} [at] Which grid.
 */
export const setValues = (controller, key, entry, at = 0) => splice(controller, { key, at }, [[key, entry]]);

/**
 * Searches a parameter over its usual values.
 * @param {Controller} controller
 * @param {string} key
 * @param {string} [inPlaceOf]
 * @param {number} [at] Which grid.
 */
export function searchParam(controller, key, inPlaceOf = key, at = 0) {
  const { steps, search, data } = shownTuning(controller);
  const [searched] = resolveGrid(steps, { ...gridsOf(search.grid)[at], [key]: [] }).filter(
    (one) => one.key === key,
  );
  const entry = entryFor(usualEntry(data, searched), searched.param, search.nIter !== null);
  splice(controller, { key: inPlaceOf, at }, [[key, entry]]);
}

/**
 * With a whole step go the parameters that the model's own step lacks.
 * @param {Controller} controller
 * @param {string} key
 * @param {number} [at] Which grid.
 */
export function stopSearching(controller, key, at = 0) {
  const { steps, search } = shownTuning(controller);
  const grids = gridsOf(search.grid);
  const kept = resolveGrid(steps, grids[at]).filter(
    (one) => one.key !== key && (!one.key.startsWith(`${key}__`) || one.name in schemaOf(steps[one.index])),
  );
  changeGrids(controller, grids.with(at, Object.fromEntries(kept.map((one) => [one.key, one.entry]))));
}

/**
 * @param {Controller} controller
 * @param {{ key: string, end: 0 | 1, grid?: number }} edge
 * @param {number} [variant]
 */
export function extendRange(controller, { key, end, grid: at = 0 }, variant) {
  const experiment = shownTuning(controller, variant);
  const all = resolveGrid(experiment.steps, gridsOf(experiment.search.grid)[at]);
  const place = all.findIndex((one) => one.key === key);
  const { entry, param } = all[place];
  splice(controller, { key, at, variant }, [
    [key, extended(entry, gridAxesOf(experiment)[at][place], param, end)],
  ]);
}

/**
 * The sizes that one method has no use for wait in `view.searchSizes`, and come back with the method that has.
 * @param {Controller} controller
 * @param {string} method A key of `SEARCH_METHODS`.
 * @param {boolean} [wantsDraws] For a method that can do either. Left out, it does as the one before did.
 */
export function setMethod(controller, method, wantsDraws) {
  const { search, steps, view } = shownTuning(controller);
  const { lab, draws: rule } = SEARCH_METHODS[method];
  const draws = rule === "optional" ? (wantsDraws ?? search.nIter !== null) : rule === "always";
  /** @type {Record<string, any>} */
  const sizes = { ...view.searchSizes, counts: { ...view.searchSizes?.counts } };
  const former = SEARCH_METHODS[methodOf(search)].lab;
  if (former && search.nIter !== null) sizes[former.noun] = search.nIter;
  const grid = rewriteGrids(search.grid, steps, ({ key, entry, param, grid: own }) => {
    const at = gridsOf(search.grid).indexOf(own);
    const name = at > 0 ? `${key} ${at}` : key;
    const count = rangeOf(entry)?.count;
    if (count) sizes.counts[name] = count;
    return [[key, entryFor(entry, param, draws, sizes.counts[name])]];
  });
  const nIter = draws && lab ? (sizes[lab.noun] ?? lab.nIter) : null;
  const kept = method === methodOf(search) ? search : withoutMethod(search);
  const changed = withGrid({ ...kept, method, nIter }, grid);
  ask(controller, { ...sectionsOf(controller, changed), view: { ...view, searchSizes: sizes } });
}
