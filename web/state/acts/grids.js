// A search can have several grids: one for each kernel or model. These acts add and remove them, and use their settings.
import {
  gridsOf,
  mayApply,
  resolveGrid,
  schemaOf,
  searchedOf,
  spaceOf,
  stepNames,
  valueAt,
  withParams,
} from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { modelOf } from "../../shared/steps.js";
import { withSteps } from "../carried.js";
import { entryFor, usualGrid } from "../grids.js";
import { newStep } from "../presets.js";
import { changeGrids, shownTuning } from "./search.js";

/**
 * @import { Grid, Step } from "../../../js/inspect/index.js"
 * @import { Controller } from "../controller.js"
 */

/**
 * What a key stands at in the model as it is set.
 * @param {Step[]} steps
 * @param {{ index: number, name: string }} place
 */
const valueIn = (steps, { index, name }) => (name ? valueAt(steps[index], name) : steps[index]);

/**
 * A grid that names the values which it has so far taken from the model, and so stays the same when those change.
 * @param {Grid} grid
 * @param {Step[]} steps
 * @param {{ fullKey: string, index: number, name: string }[]} places
 * @returns {Grid}
 */
function pinned(grid, steps, places) {
  const own = resolveGrid(steps, grid);
  const pins = places.flatMap((place) => {
    const { fullKey, index, name } = place;
    const beside = own.filter((one) => one.index === index);
    if (beside.some((one) => one.isReplaced || one.name === name)) return [];
    const param = schemaOf(steps[index])[name];
    const isUsed = !name || (param && mayApply(steps[index], param, beside));
    return isUsed ? [[fullKey, [valueIn(steps, place)]]] : [];
  });
  return { ...Object.fromEntries(pins), ...grid };
}

/**
 * Adds a grid with the usual ranges for another kernel, or another model.
 * @param {Controller} controller
 * @param {{ kernel: string } | { type: string }} rival
 */
export function addGrid(controller, rival) {
  const experiment = shownTuning(controller);
  const { steps, data, search } = experiment;
  const index = steps.length - 1;
  const own = modelOf(experiment);
  const name = "kernel" in rival ? "kernel" : "";
  const model =
    "kernel" in rival
      ? { ...own, ...rival }
      : newStep(rival.type, data, { type: own.type, targetTransform: own.targetTransform });
  const changed = steps.with(index, model);
  const names = stepNames(steps);
  const ranges = resolveGrid(changed, usualGrid({ ...experiment, steps: changed })).map((one) => [
    `${names[one.index]}__${one.name}`,
    entryFor(one.entry, one.param, search.nIter !== null),
  ]);
  const place = { fullKey: name ? `${names[index]}__${name}` : names[index], index, name };
  const added = { [place.fullKey]: [valueIn(changed, place)], ...Object.fromEntries(ranges) };
  changeGrids(controller, [...gridsOf(search.grid).map((grid) => pinned(grid, steps, [place])), added]);
}

/**
 * A grid that is left alone need no longer say what it shares with the model.
 * @param {Controller} controller
 * @param {number} at
 */
export function removeGrid(controller, at) {
  const { steps, search } = shownTuning(controller);
  const left = gridsOf(search.grid).toSpliced(at, 1);
  if (left.length > 1) return changeGrids(controller, left);
  const isModels = (/** @type {any} */ one) =>
    one.entry.length === 1 &&
    (one.name ? keyOf(one.entry[0]) === keyOf(valueIn(steps, one)) : isLike(one.entry[0], steps[one.index]));
  const kept = resolveGrid(steps, left[0]).filter((one) => !isModels(one));
  changeGrids(controller, [Object.fromEntries(kept.map(({ key, entry }) => [key, entry]))]);
}

/** @type {(a: Step, b: Step) => boolean} */
const isLike = (a, b) => a.type === b.type && a.kernel === b.kernel;

/**
 * Sets the model to a candidate. The search goes on trying the same settings.
 * @param {Controller} controller
 * @param {Record<string, unknown>} params
 * @param {number} [variant]
 */
export function useSetting(controller, params, variant) {
  const whole = shownTuning(controller, variant);
  const { steps, search } = whole;
  const places = searchedOf(whole).filter(({ key }) => key in params);
  if (!Array.isArray(search?.grid) && places.every(({ name }) => name))
    return controller.setParams(params, { variant: variant ?? null });

  const distinct = [...new Map(places.map((place) => [place.fullKey, place])).values()];
  const moved = distinct.filter((place) => keyOf(params[place.key]) !== keyOf(valueIn(steps, place)));
  const wholeSteps = moved.filter(({ name }) => !name);
  // A grid that names its whole step has no need of that step's parameters too.
  const grids = gridsOf(search.grid).map((grid) => pinned(pinned(grid, steps, wholeSteps), steps, moved));
  const kept = { search: { ...search, grid: spaceOf(grids) } };
  const { experiment } = controller;
  const owner =
    variant === undefined
      ? { ...experiment, ...kept }
      : {
          ...experiment,
          variants: experiment.variants.with(variant, { ...experiment.variants[variant], ...kept }),
        };
  controller.update(withSteps(owner, withParams(steps, params), variant ?? null));
}
