// From grids, or from distributions, to the list of settings that a search tries.

import { updated } from "../core/compute.js";
import { counted, KernelscopeError } from "../core/errors.js";
import { isList } from "../core/input.js";
import { computeNumber } from "../metrics/common.js";
import { gridsOf, keyInGrid } from "./grids.js";

/**
 * @import { RandomState } from "../core/random-state.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 * @import { Setting } from "./fold-task.js"
 * @import { Distributions, Grid, Space } from "./grids.js"
 */

export const MOST_CANDIDATES = 100_000;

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

/** @param {readonly Grid[]} grids */
const totalSize = (grids) => grids.reduce((size, grid) => size + gridSize(grid), 0);

/**
 * Every setting of one grid after another.
 * @param {Space} space Of lists only.
 */
export function allSettings(space) {
  const grids = /** @type {readonly Grid[]} */ (gridsOf(space));
  const size = totalSize(grids);
  if (size > MOST_CANDIDATES) {
    throw new KernelscopeError(
      "too-large",
      `The grid has ${counted(size, "setting")}, and the limit is ${counted(MOST_CANDIDATES, "setting")}. ` +
        "Use fewer values, or a random search.",
    );
  }
  return grids.flatMap((grid) =>
    Array.from({ length: gridSize(grid) }, (_, index) => settingAt(grid, Object.keys(grid), index)),
  );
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
 * A grid's keys in the order in which scikit-learn sorts its names for them.
 * @param {Model} model
 * @param {Distributions} grid
 */
function sortedKeys(model, grid) {
  /** @param {string} key */
  const inPython = (key) =>
    keyInGrid(model, grid, key).replace(
      /(?<!Params__.*)([a-z\d])([A-Z])/g,
      (_, a, b) => `${a}_${b.toLowerCase()}`,
    );
  return Object.keys(grid).sort((a, b) => (inPython(a) < inPython(b) ? -1 : 1));
}

/**
 * The draws of scikit-learn's `ParameterSampler`: without repeats if every entry is a list, and otherwise each from a
 * grid that is picked at random.
 * @param {Model} model
 * @param {Space} space
 * @param {number} count
 * @param {RandomState} random
 * @returns {Setting[]}
 */
export function sampleSettings(model, space, count, random) {
  const grids = /** @type {readonly Grid[]} */ (gridsOf(space));
  const keys = grids.map((grid) => sortedKeys(model, grid));
  const size = grids.every((grid) => Object.values(grid).every(isList)) ? totalSize(grids) : Infinity;
  if (size <= 2 ** 32) {
    return sampleWithoutReplacement(random, size, Math.min(count, size)).map((drawn) => {
      let [at, index] = [0, drawn];
      while (index >= gridSize(grids[at])) index -= gridSize(grids[at++]);
      return settingAt(grids[at], keys[at], index);
    });
  }
  return Array.from({ length: count }, () => {
    const at = grids.length > 1 ? random.randint(grids.length) : 0;
    return {
      ...grids[at],
      ...Object.fromEntries(keys[at].map((key) => [key, draw(random, grids[at][key])])),
    };
  });
}
