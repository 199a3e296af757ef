// Holds an experiment's `expect` against its result.
import { show, suggest } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { invalid, pathTo } from "./format/check.js";
import { METRICS, SCORED_PARTS } from "./stages/score.js";

/**
 * @import { Condition, Expect } from "./format/expect.js"
 * @typedef {{ path: string, actual: unknown, passed: boolean, message: string }} Check
 */

const SECTIONS = [
  "scores",
  "baseline",
  "search",
  "fit",
  "data",
  "split",
  "warnings",
  "advice",
  "variants",
  "task",
  "label",
];
const METRIC_NAMES = Object.values(METRICS).flatMap(Object.keys);

/**
 * `variants[0].scores` and `variants.0.scores` are one path.
 * @param {string} path
 */
export const keysOf = (path) => path.replace(/\[(\d+)\]/g, ".$1").split(".");

/**
 * Refuses a misspelt score before any work is done. What else a path may name depends on the result.
 * @param {Expect} expect
 * @param {string} place
 */
export function checkPaths(expect, place) {
  for (const path of Object.keys(expect)) {
    const keys = keysOf(path);
    if (keys[0] === "variants" && keys.length > 2) keys.splice(0, 2);
    const levels = keys[0] === "scores" ? [SECTIONS, SCORED_PARTS, METRIC_NAMES] : [SECTIONS];
    for (const [depth, known] of levels.slice(0, keys.length).entries()) {
      if (known.some((name) => name === keys[depth])) continue;
      throw invalid(
        pathTo(place, path),
        `names ${show(keys[depth])}, which no result has. ${suggest(keys[depth], known)}`,
      );
    }
  }
}

/** A parameter answers to `svc__C` and to `C`, since saving an experiment rewrites its grid. @param {string} key */
const bare = (key) => key.replace(/.*__/, "");

/**
 * @param {object} object
 * @param {string} key
 */
const findKey = (object, key) =>
  Object.hasOwn(object, key)
    ? key
    : Object.keys(object).findLast((known) => known === bare(key) || bare(known) === key);

/**
 * @param {unknown} result
 * @param {string} path
 * @returns {{ value: unknown, problem?: string }}
 */
export function lookUp(result, path) {
  let value = result;
  const keys = keysOf(path);
  for (const [depth, key] of keys.entries()) {
    const parent = keys.slice(0, depth).join(".");
    if (typeof value !== "object" || value === null)
      return { value: null, problem: `${parent} is ${show(value)}` };
    const found = findKey(value, key);
    if (found === undefined) {
      const hint = Array.isArray(value) ? `Its length is ${value.length}.` : suggest(key, Object.keys(value));
      return { value: null, problem: `${parent} has no ${show(key)}. ${hint}`.replace(/\.$/, "") };
    }
    value = Reflect.get(value, found);
  }
  return { value };
}

/**
 * @param {unknown} actual
 * @param {unknown} wanted
 * @param {number} tolerance
 * @returns {boolean}
 */
function matches(actual, wanted, tolerance) {
  if (typeof actual === "number" && typeof wanted === "number") return Math.abs(actual - wanted) <= tolerance;
  if (Array.isArray(actual) && Array.isArray(wanted)) {
    return (
      actual.length === wanted.length && wanted.every((item, at) => matches(actual[at], item, tolerance))
    );
  }
  if (!isRecord(actual) || !isRecord(wanted)) return actual === wanted;
  return Object.entries(wanted).every(([key, item]) =>
    matches(actual[findKey(actual, key) ?? key], item, tolerance),
  );
}

/** @param {unknown} value */
const written = (value) => (typeof value === "object" ? JSON.stringify(value).slice(0, 200) : show(value));

/** @param {Condition} condition */
const demands = ({ min, max, equals, tolerance = 0 }) =>
  [
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
    equals !== undefined && `${written(equals)}${tolerance > 1e-9 ? ` ± ${tolerance}` : ""}`,
  ]
    .filter(Boolean)
    .join(" and ");

/**
 * @param {Expect} expect
 * @param {object} result
 * @returns {Check[]}
 */
export const runChecks = (expect, result) =>
  Object.entries(expect).map(([path, condition]) => {
    const { min, max, equals, tolerance = 0 } = condition;
    const { value: actual, problem } = lookUp(result, path);
    const isInRange =
      (min ?? max) === undefined ||
      (typeof actual === "number" && actual >= (min ?? -Infinity) && actual <= (max ?? Infinity));
    const passed = !problem && isInRange && (equals === undefined || matches(actual, equals, tolerance));
    const found = problem ? `but ${problem}` : `${passed ? "and" : "but"} is ${written(actual)}`;
    return { path, actual, passed, message: `${path} should be ${demands(condition)}, ${found}` };
  });
