// What the page and its worker both need to know about a search.
import { definitionOf, resolveKey, valuesOf, withParams } from "../../js/inspect/index.js";
import { labelOf } from "../shared/format.js";

/**
 * @import { Experiment, Warning } from "../../js/inspect/index.js"
 *
 * @typedef {object} Axis One entry of a grid.
 * @property {string} key
 * @property {string} name
 * @property {any[] | null} values Null for a distribution.
 * @property {[number, number] | null} range The least and the greatest, if all are numbers.
 * @property {boolean} log
 *
 * @typedef {object} Found A search, finished or not. Each list has an entry for each candidate.
 * @property {Axis[]} axes
 * @property {Float64Array[]} places For each axis, an index into its values, or the value drawn. NaN until scored.
 * @property {Float64Array} means NaN for a failure too.
 * @property {Float64Array} stds
 * @property {Float64Array[]} folds For each fold, the scores.
 * @property {Int32Array} ranks
 * @property {Int32Array} order The candidates that are finished, the best first.
 * @property {Map<number, Warning>} failures Why a candidate has no score.
 * @property {Map<number, string>} doubts Why its score cannot be trusted, such as "diverged".
 * @property {Uint8Array} standings
 * @property {string} scoring
 * @property {number} rows How many are cross-validated.
 * @property {string} searchKey The same for searches that differ only in how the folds are shuffled.
 * @property {string} shuffleKey How they are.
 * @property {Verdict | null} verdict Null until the end.
 *
 * @typedef {object} Verdict
 * @property {number} best
 * @property {number} tied How many share the best score.
 * @property {number} near How many are within a standard error of it, those too.
 * @property {number} standardError
 * @property {{ key: string, name: string, end: 0 | 1 }[]} edges The ends of ranges that the winner lies at.
 * @property {Warning[]} warnings
 */

/** How a candidate stands to the winner. */
export const Standing = Object.freeze({ near: 1, tied: 2, best: 3 });

/**
 * The steps and the search, less what cannot change its result: the values that it overrides, and the checks made of
 * it afterwards. So adopting a candidate does not start the search again.
 * @param {Experiment} experiment
 */
export function tuningOf({ steps, search }) {
  if (!search) return { steps, search };
  const usual = Object.keys(search.grid).map((key) => [key, resolveKey(steps, key).param.default]);
  return {
    steps: withParams(steps, Object.fromEntries(usual)),
    search: { ...search, nested: null, permutations: 0 },
  };
}

/**
 * @param {Experiment} experiment
 * @returns {Axis[]}
 */
export function axesOf({ steps, search }) {
  const entries = Object.entries(search?.grid ?? {}).map(([key, entry]) => ({
    key,
    entry,
    ...resolveKey(steps, key),
  }));
  return entries.map(({ key, entry, name, param, index }) => {
    const values = valuesOf(entry, param);
    const numbers = /** @type {number[]} */ (values ?? Object.values(entry)[0]);
    const isNumeric = numbers.every((value) => typeof value === "number");
    const isShared = entries.filter((other) => other.name === name).length > 1;
    return {
      key,
      name: labelOf(name) + (isShared ? ` (${definitionOf(steps[index]).title})` : ""),
      values,
      range: isNumeric ? [Math.min(...numbers), Math.max(...numbers)] : null,
      log: Array.isArray(entry)
        ? Boolean(param.slider?.log) && numbers.every((value) => value > 0)
        : Boolean(entry.geomspace ?? entry.loguniform),
    };
  });
}

/**
 * @param {Found} found
 * @param {number} candidate
 * @returns {Record<string, any>}
 */
export const paramsAt = ({ axes, places }, candidate) =>
  Object.fromEntries(
    axes.map(({ key, values }, a) => [key, values ? values[places[a][candidate]] : places[a][candidate]]),
  );
