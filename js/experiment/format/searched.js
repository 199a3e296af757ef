// What the keys of an experiment's grids stand for. A key names a parameter or, as a step's own name, the whole step.
import { applies, other } from "../../core/schema.js";
import { isNoStep } from "../../estimators/compose/replace-steps.js";
import { gridsOf } from "../../selection/grids.js";
import { invalid, pathTo } from "./check.js";
import { resolveKey, schemaOf, stepNames } from "./steps.js";

/**
 * @import { Param } from "../../core/schema.js"
 * @import { Grid, Space } from "./grid.js"
 * @import { Step } from "./steps.js"
 *
 * @typedef {object} Searched One key of one grid.
 * @property {string} key As written.
 * @property {string} fullKey It starts with the name that the step has in the experiment, whatever takes its place.
 * @property {Grid[string]} entry
 * @property {Grid} grid
 * @property {number} index The step's.
 * @property {string} name The parameter's; empty for a whole step.
 * @property {Param<any>} param
 * @property {Step[]} owners The steps that stand at `index` in this grid.
 * @property {boolean} isReplaced Whether the grid gives those itself.
 */

const STEP = other({
  default: /** @type {unknown} */ (null),
  help: "What stands in this place.",
  expected: "a step",
  accepts: () => true,
});

/**
 * The full key of a step's parameter or, with no name, of the step.
 * @type {(stepName: string, name: string) => string}
 */
export const keyAt = (stepName, name) => (name ? `${stepName}__${name}` : stepName);

/** @param {{ grid: Space } | null | undefined} search */
export const isTuned = (search) => gridsOf(search?.grid ?? {}).some((grid) => Object.keys(grid).length > 0);

/**
 * For each place among the steps, those that a grid has there.
 * @param {Step[]} steps
 * @param {Grid} grid
 * @returns {Step[][]}
 */
export const stepChoices = (steps, grid) =>
  stepNames(steps).map((name, index) => {
    const listed = /** @type {Step[]} */ (Object.hasOwn(grid, name) ? grid[name] : []).filter(
      (one) => !isNoStep(one),
    );
    return listed.length > 0 ? listed : [steps[index]];
  });

/**
 * Every model that an experiment fits: its last step, or those that a search tries in its place.
 * @param {{ steps: Step[], search?: { grid: Space } | null }} experiment
 */
export const modelsTried = ({ steps, search }) =>
  gridsOf(search?.grid ?? {}).flatMap((grid) => stepChoices(steps, grid)[steps.length - 1]);

/**
 * @param {Step[]} steps
 * @param {Grid} grid Its whole steps are normalised.
 * @param {string} [path]
 * @returns {Searched[]}
 */
export function resolveGrid(steps, grid, path = "search.grid") {
  const names = stepNames(steps);
  const choices = stepChoices(steps, grid);
  const firsts = choices.map(([first]) => first);
  /** @param {string} key */
  function locate(key) {
    if (names.includes(key)) return { index: names.indexOf(key), name: "", param: STEP, fullKey: key };
    const at = names.findIndex((name) => key.startsWith(`${name}__`));
    const renamed = at < 0 ? key : stepNames(firsts)[at] + key.slice(names[at].length);
    const { index, name, param } = resolveKey(firsts, renamed, pathTo(path, key));
    const lacking = choices[index].find((step) => !(name in schemaOf(step)));
    if (!lacking) return { index, name, param, fullKey: keyAt(names[index], name) };
    throw invalid(
      pathTo(path, key),
      `is not a parameter of ${lacking.type}. Write a list of grids, one for each step.`,
    );
  }
  return Object.entries(grid).map(([key, entry]) => {
    const place = locate(key);
    const isReplaced = Object.hasOwn(grid, names[place.index]);
    return { ...place, key, entry, grid, owners: choices[place.index], isReplaced };
  });
}

/**
 * The keys of all a search's grids.
 * @param {{ steps: Step[], search?: { grid: Space } | null }} experiment
 */
export const searchedOf = ({ steps, search }) =>
  gridsOf(search?.grid ?? {}).flatMap((grid) => resolveGrid(steps, grid));

/**
 * Whether a parameter of a step has an effect in any of a grid's candidates.
 * @param {Step} step
 * @param {Param<any>} param
 * @param {Searched[]} searched The grid's keys for that step.
 */
export function mayApply(step, param, searched) {
  return Object.entries(param.when ?? {}).every(([name, allowed]) => {
    const tried = searched.find((one) => one.name === name)?.entry ?? [step[name]];
    const alone = { ...param, when: { [name]: allowed } };
    return !Array.isArray(tried) || tried.some((value) => applies(alone, { ...step, [name]: value }));
  });
}

/**
 * Grids in the form that a normalised search has. A grid that repeats another goes, and one alone is not a list.
 * @param {Grid[]} grids
 * @returns {Space}
 */
export function spaceOf(grids) {
  const distinct = [...new Map(grids.map((grid) => [JSON.stringify(grid), grid])).values()];
  return distinct.length > 1 ? distinct : (distinct[0] ?? {});
}

/**
 * Replaces each key of each grid with any number of entries. A grid that loses all its keys goes.
 * @param {Space} space
 * @param {Step[]} steps
 * @param {(searched: Searched) => [string, Grid[string]][]} change
 */
export const rewriteGrids = (space, steps, change) =>
  spaceOf(
    gridsOf(space).flatMap((grid) => {
      const entries = resolveGrid(steps, grid).flatMap(change);
      return entries.length === 0 && isTuned({ grid }) ? [] : [Object.fromEntries(entries)];
    }),
  );
