// What the page and its worker both need to know about a search.
import {
  definitionOf,
  gridsOf,
  mayApply,
  resolveGrid,
  searchedOf,
  tagsOf,
  valuesOf,
  withParams,
} from "../../js/inspect/index.js";
import { labelOf } from "../shared/format.js";
import { keyOf } from "../shared/keys.js";

/**
 * @import { Experiment, Searched, Warning } from "../../js/inspect/index.js"
 *
 * @typedef {object} Axis One entry of a grid.
 * @property {string} key
 * @property {string} name
 * @property {any[] | null} values Null for a distribution.
 * @property {[number, number] | null} range The least and the greatest, if all are numbers.
 * @property {boolean} log
 * @property {number} index Of its step.
 * @property {string} param The name of its parameter; empty for a whole step.
 * @property {(number | undefined)[]} limits The least and the greatest that the parameter can take.
 *
 * @typedef {object} Found A search, finished or not. Each list has an entry for each candidate.
 * @property {Axis[]} axes Those of all its grids.
 * @property {Axis[][]} grids
 * @property {Float64Array[]} places For each axis, an index into its values, or the value drawn. NaN until scored,
 *   and for a candidate whose grid lacks the axis.
 * @property {Float64Array} means NaN for a failure too.
 * @property {Float64Array} stds
 * @property {Float64Array[]} folds For each fold, the scores.
 * @property {{ name: string, means: Float64Array }[]} others Scores that are only reported.
 * @property {{ rows: number, count: number, means: Float64Array }[] | null} rounds Of a halving search.
 * @property {Int32Array} reached The round that a candidate's scores are from.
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
 * @property {number} best It has the highest score.
 * @property {number} chosen The winner: the best, unless a simpler one was asked for.
 * @property {number} tied How many share the best score.
 * @property {number} near How many are within a standard error of it, those too.
 * @property {number} standardError
 * @property {{ key: string, name: string, end: 0 | 1, grid: number }[]} edges The ends of ranges that the winner lies at.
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
  const grids = gridsOf(search.grid).map((grid) => resolveGrid(steps, grid));
  /** @param {Searched} searched */
  const isOverridden = ({ index, name, param, isReplaced }) =>
    !isReplaced &&
    grids.every((grid) => {
      const beside = grid.filter((one) => one.index === index);
      return (
        beside.some((one) => one.isReplaced || one.name === name) || !mayApply(steps[index], param, beside)
      );
    });
  const usual = grids
    .flat()
    .filter(isOverridden)
    .map(({ key, param }) => [key, param.default]);
  return {
    steps: withParams(steps, Object.fromEntries(usual)),
    search: { ...search, nested: null, permutations: 0 },
  };
}

/**
 * What the page calls a key of a grid.
 * @param {Pick<Searched, "index" | "name" | "owners">} searched
 * @param {Pick<Searched, "index" | "name">[]} all Those that it must be told from.
 */
export function searchedName({ index, name, owners: [step] }, all) {
  const { title, role } = definitionOf(step);
  if (!name) return role !== "transformer" ? "model" : tagsOf(step).scales ? "scaling" : `step ${index + 1}`;
  return (
    labelOf(name, step) +
    (all.some((other) => other.name === name && other.index !== index) ? ` (${title})` : "")
  );
}

/**
 * For each grid, its axes.
 * @param {Experiment} experiment
 * @returns {Axis[][]}
 */
export function gridAxesOf(experiment) {
  const all = searchedOf(experiment);
  /** @param {Searched} searched */
  function axisOf(searched) {
    const { key, entry, param, index, name } = searched;
    const values = valuesOf(entry, param);
    const numbers = /** @type {number[]} */ (values ?? Object.values(entry)[0]);
    const isNumeric = numbers.every((value) => typeof value === "number");
    return {
      key,
      name: searchedName(searched, all),
      values,
      range: /** @type {Axis["range"]} */ (isNumeric ? [Math.min(...numbers), Math.max(...numbers)] : null),
      log: Array.isArray(entry)
        ? Boolean(param.slider?.log) && numbers.every((value) => value > 0)
        : Boolean(entry.geomspace ?? entry.loguniform),
      index,
      param: name,
      limits: [param.min, param.max],
    };
  }
  return gridsOf(experiment.search?.grid ?? {}).map((grid) =>
    all.filter((one) => one.grid === grid).map(axisOf),
  );
}

/** @type {(a: Axis, b: Axis) => Axis} */
function joined(a, b) {
  const range = a.range && b.range && [Math.min(a.range[0], b.range[0]), Math.max(a.range[1], b.range[1])];
  const values = a.values && [
    ...new Map([...a.values, ...(b.values ?? [])].map((value) => [keyOf(value), value])).values(),
  ];
  if (range) values?.sort((first, second) => first - second);
  return { ...a, values, range: /** @type {Axis["range"]} */ (range), log: a.log && b.log };
}

/**
 * The axes of all the grids. Those of one key become one, unless one is a list and the other a distribution.
 * @param {Experiment} experiment
 * @returns {Axis[]}
 */
export function axesOf(experiment) {
  /** @type {Map<string, Axis>} */
  const axes = new Map();
  for (const axis of gridAxesOf(experiment).flat()) {
    const id = `${axis.key} ${axis.values === null}`;
    const known = axes.get(id);
    axes.set(id, known ? joined(known, axis) : axis);
  }
  return [...axes.values()];
}

/** @param {Axis} axis */
export const variesAlong = ({ values }) => values?.length !== 1;

/**
 * For each axis, where each setting lies on it.
 * @param {Axis[]} axes
 * @param {(Record<string, any> | undefined)[]} settings
 */
export function placesIn(axes, settings) {
  const listed = axes.map(({ key, values }) => {
    const indices = new Map(values?.map((value, at) => [keyOf(value), at]));
    return Float64Array.from(settings, (params) =>
      params && key in params ? (indices.get(keyOf(params[key])) ?? Number.NaN) : Number.NaN,
    );
  });
  return axes.map(({ key, values }, a) => {
    if (values) return listed[a];
    const list = listed[axes.findIndex((other) => other.key === key && other.values)];
    return Float64Array.from(settings, (params, at) =>
      list?.[at] >= 0 ? Number.NaN : (params?.[key] ?? Number.NaN),
    );
  });
}

/**
 * Whether a setting is one of a grid's.
 * @param {Axis[]} axes
 * @param {Record<string, any>} params
 */
export const isInGrid = (axes, params) =>
  Object.keys(params).length === axes.length &&
  axes.every(({ key, values, range }) =>
    values
      ? key in params &&
        values.some(
          (value) =>
            value === params[key] || (typeof value === "object" && keyOf(value) === keyOf(params[key])),
        )
      : params[key] >= Number(range?.[0]) && params[key] <= Number(range?.[1]),
  );

/**
 * @param {Pick<Found, "axes" | "places">} found
 * @param {number} candidate
 * @returns {Record<string, any>}
 */
export const paramsAt = ({ axes, places }, candidate) =>
  Object.fromEntries(
    axes.flatMap(({ key, values }, a) => {
      const place = places[a][candidate];
      return Number.isNaN(place) ? [] : [[key, values ? values[place] : place]];
    }),
  );

/**
 * All of a ranking or, of a long one, the best and an even share of the rest.
 * @param {number[]} ranking
 * @param {number} most
 */
export function thinned(ranking, most) {
  const half = most / 2;
  const stride = Math.ceil((ranking.length - half) / half);
  return ranking.filter((_, at) => at < half || (at - half) % stride === 0);
}
