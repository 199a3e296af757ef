// What a search may be given to choose from: one grid or a list of them, over parameters and over whole steps.

import { KernelscopeError, show, suggest } from "../core/errors.js";
import { isList, isRecord } from "../core/input.js";
import { bareName, findKey } from "../core/keys.js";
import { isOurs, typeOf } from "../estimators/compose/delegate.js";
import { replaceSteps, stepKeys } from "../estimators/compose/replace-steps.js";
import { invalidOption } from "../metrics/common.js";

/**
 * @import { Model } from "../estimators/compose/delegate.js"
 *
 * @typedef {{ uniform: readonly [number, number] } | { loguniform: readonly [number, number] }} Distribution
 * @typedef {Record<string, ArrayLike<any>>} Grid
 * @typedef {Record<string, ArrayLike<any> | Distribution>} Distributions
 * @typedef {Distributions | readonly Distributions[]} Space
 */

/**
 * @template S
 * @typedef {S extends readonly (infer G)[] ? G : S} GridOf
 */

/**
 * @template {object} S
 * @param {S} space
 * @returns {readonly GridOf<S>[]}
 */
export const gridsOf = (space) => (Array.isArray(space) ? space : [/** @type {GridOf<S>} */ (space)]);

/**
 * Changes each grid. One alone stays alone, and a list a list.
 * @template {object} S
 * @template Changed
 * @param {S} space
 * @param {(grid: GridOf<S>, at: number) => Changed} change
 * @returns {Changed | Changed[]}
 */
export const mapGrids = (space, change) =>
  Array.isArray(space) ? space.map(change) : change(/** @type {GridOf<S>} */ (space), 0);

/**
 * A parameter's key in full, such as `svc__C`. An unknown one is refused.
 * @param {Model} model
 * @param {string} key
 * @returns {string}
 */
export function fullKey(model, key) {
  if (model._locate) return model._locate(key).fullKey;
  const full = isOurs(model) ? findKey(model._keys, key) : key;
  if (full !== undefined) return full;
  const hint = suggest(bareName(key), model._keys.map(bareName));
  throw new KernelscopeError("unknown-option", `${typeOf(model)} has no option ${show(key)}. ${hint}`);
}

/**
 * @param {unknown} value
 * @returns {value is Distribution}
 */
function isDistribution(value) {
  if (!isRecord(value) || Object.keys(value).length !== 1) return false;
  const ends = value.uniform ?? value.loguniform;
  if (!Array.isArray(ends) || ends.length !== 2 || !ends.every(Number.isFinite)) return false;
  return ends[0] < ends[1] && ("uniform" in value || ends[0] > 0);
}

/**
 * The models that a grid's whole steps make: enough of them for each step to appear once.
 * @param {Model} model
 * @param {Distributions} grid
 * @param {Record<string, unknown>} [setting] Comes back with each, under the names of its steps.
 */
export function modelsIn(model, grid, setting = {}) {
  const choices = stepKeys(model, grid).map((key) => ({
    key,
    steps: /** @type {Grid[string]} */ (grid[key]),
  }));
  const length = Math.max(1, ...choices.map(({ steps }) => steps.length));
  return Array.from({ length }, (_, at) => {
    const chosen = choices.map(({ key, steps }) => [key, steps[at % steps.length]]);
    return replaceSteps(model, { ...setting, ...Object.fromEntries(chosen) });
  });
}

/**
 * A grid's key in full, by the names that the model's own steps have.
 * @param {Model} model
 * @param {Distributions} grid
 * @param {string} key
 */
export function keyInGrid(model, grid, key) {
  if (stepKeys(model, grid).length === 0) return fullKey(model, key);
  return findKey(model._keys, key) ?? key;
}

/**
 * Refuses a key that some candidate lacks, and two keys for one parameter.
 * @param {string} owner
 * @param {Model} given
 * @param {Distributions} grid
 */
function checkKeys(owner, given, grid) {
  const asWritten = Object.fromEntries(Object.keys(grid).map((key) => [key, key]));
  for (const { model, params } of modelsIn(given, grid, asWritten)) {
    /** @type {Map<string, string>} */
    const seen = new Map();
    for (const [key, written] of Object.entries(params)) {
      if (model !== given && !findKey(model._keys, key)) {
        throw new KernelscopeError(
          "unknown-option",
          `${owner}: the grid varies ${show(written)}, which ${model.steps.map(typeOf).join(" + ")} lacks. ` +
            "Give a list of grids, one for each choice of steps.",
        );
      }
      const full = fullKey(model, key);
      if (seen.has(full)) {
        throw invalidOption(
          `${owner}: ${show(seen.get(full))} and ${show(written)} are the same parameter. Keep one.`,
        );
      }
      seen.set(full, written);
    }
  }
}

/**
 * A checked copy of a grid, or of a list of them.
 * @param {string} owner
 * @param {Model} model
 * @param {unknown} space
 * @param {{ distributions: boolean }} allows
 * @returns {Space}
 */
export function toSpace(owner, model, space, { distributions }) {
  if (!isRecord(space) && !(Array.isArray(space) && space.length > 0 && space.every(isRecord))) {
    throw invalidOption(
      `${owner}: the grid is ${show(space)}. Give an object such as { C: [1, 10] }, or a list of them.`,
    );
  }
  /** @param {Record<string, unknown>} given */
  function toGrid(given) {
    const wholeSteps = stepKeys(model, given);
    const entries = Object.entries(given).map(([key, values]) => {
      if (isList(values) && values.length > 0) return [key, Object.freeze(Array.from(values))];
      const mayDraw = distributions && !wholeSteps.includes(key);
      if (mayDraw && isDistribution(values)) return [key, structuredClone(values)];
      const others = mayDraw
        ? ", { uniform: [low, high] } or { loguniform: [low, high] } with low above 0"
        : "";
      const found = isList(values) ? "empty" : show(values);
      throw invalidOption(`${owner}: ${key} in the grid is ${found}. Give a list of values${others}.`);
    });
    const grid = Object.freeze(Object.fromEntries(entries));
    checkKeys(owner, model, grid);
    return grid;
  }
  return Object.freeze(mapGrids(space, toGrid));
}
