// From a grid, or from distributions, to the list of settings that a search tries.

import { updated } from "../core/compute.js";
import { counted, KernelscopeError, show, suggest } from "../core/errors.js";
import { isList, isRecord } from "../core/input.js";
import { bareName, findKey } from "../core/keys.js";
import { isOurs, typeOf } from "../estimators/compose/delegate.js";
import { computeNumber, invalidOption } from "../metrics/common.js";

/**
 * @import { RandomState } from "../core/random-state.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Setting } from "./fold-task.js"
 *
 * @typedef {{ uniform: readonly [number, number] } | { loguniform: readonly [number, number] }} Distribution
 * @typedef {Record<string, ArrayLike<any>>} Grid
 * @typedef {Record<string, ArrayLike<any> | Distribution>} Distributions
 */

export const MOST_CANDIDATES = 100_000;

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
 * A checked copy of a grid.
 * @param {string} owner
 * @param {Model} model
 * @param {unknown} grid
 * @param {{ distributions: boolean }} allows
 * @returns {Distributions}
 */
export function toGrid(owner, model, grid, { distributions }) {
  if (!isRecord(grid)) {
    throw invalidOption(`${owner}: the grid is ${show(grid)}. Give one object, such as { C: [1, 10] }.`);
  }
  /** @type {Map<string, string>} */
  const written = new Map();
  const entries = Object.entries(grid).map(([key, values]) => {
    const full = fullKey(model, key);
    if (written.has(full)) {
      throw invalidOption(
        `${owner}: ${show(written.get(full))} and ${show(key)} are the same parameter. Keep one.`,
      );
    }
    written.set(full, key);
    if (isList(values) && values.length > 0) return [key, Object.freeze(Array.from(values))];
    if (distributions && isDistribution(values)) return [key, structuredClone(values)];
    const others = distributions
      ? ", { uniform: [low, high] } or { loguniform: [low, high] } with low above 0"
      : "";
    const found = isList(values) ? "empty" : show(values);
    throw invalidOption(`${owner}: ${key} in the grid is ${found}. Give a list of values${others}.`);
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** @param {Grid} grid */
const gridSize = (grid) => Object.values(grid).reduce((size, values) => size * values.length, 1);

/**
 * @param {Grid} grid
 * @param {string[]} keys The last varies fastest.
 * @param {number} index
 * @returns {Setting} With its keys in the grid's own order.
 */
function settingAt(grid, keys, index) {
  /** @type {Setting} */
  const setting = { ...grid };
  keys.reduceRight((rest, key) => {
    setting[key] = grid[key][rest % grid[key].length];
    return Math.floor(rest / grid[key].length);
  }, index);
  return setting;
}

/** @param {Grid} grid */
export function allSettings(grid) {
  const size = gridSize(grid);
  if (size > MOST_CANDIDATES) {
    throw new KernelscopeError(
      "too-large",
      `The grid has ${counted(size, "setting")}, and the limit is ${counted(MOST_CANDIDATES, "setting")}. ` +
        "Use fewer values, or a random search.",
    );
  }
  return Array.from({ length: size }, (_, index) => settingAt(grid, Object.keys(grid), index));
}

/**
 * `count` distinct numbers below `size`. scikit-learn picks its method by the share wanted, and the draws are the
 * same only if the method is.
 * @param {RandomState} random
 * @param {number} size
 * @param {number} count
 * @returns {number[]}
 */
function sampleWithoutReplacement(random, size, count) {
  const share = count / size;
  if (share > 0.01 && share < 0.99) return Array.from(random.permutation(size).subarray(0, count));
  if (share <= 0.01) {
    const chosen = new Set();
    while (chosen.size < count) chosen.add(random.randint(size));
    return [...chosen];
  }
  const reservoir = Array.from({ length: count }, (_, i) => i);
  for (let next = count; next < size; next++) {
    const place = random.randint(next + 1);
    if (place < count) reservoir[place] = next;
  }
  return reservoir;
}

/**
 * @param {RandomState} random
 * @param {Distributions[string]} values
 */
function draw(random, values) {
  if ("uniform" in values) return random.uniform(...values.uniform);
  if ("loguniform" in values)
    return computeNumber("random_loguniform", updated(random._words), ...values.loguniform);
  return values[random.randint(values.length)];
}

/**
 * The draws of scikit-learn's `ParameterSampler`: without repeats if every entry is a list.
 * @param {Model} model
 * @param {Distributions} distributions
 * @param {number} count
 * @param {RandomState} random
 * @returns {Setting[]}
 */
export function sampleSettings(model, distributions, count, random) {
  /** @param {string} key */
  const inPython = (key) =>
    fullKey(model, key).replace(/(?<!Params__.*)([a-z\d])([A-Z])/g, (_, a, b) => `${a}_${b.toLowerCase()}`);
  const keys = Object.keys(distributions).sort((a, b) => (inPython(a) < inPython(b) ? -1 : 1));
  const grid = /** @type {Grid} */ (distributions);
  if (Object.values(distributions).every(isList) && gridSize(grid) <= 2 ** 32) {
    const chosen = sampleWithoutReplacement(random, gridSize(grid), Math.min(count, gridSize(grid)));
    return chosen.map((index) => settingAt(grid, keys, index));
  }
  return Array.from({ length: count }, () => ({
    ...distributions,
    ...Object.fromEntries(keys.map((key) => [key, draw(random, distributions[key])])),
  }));
}
