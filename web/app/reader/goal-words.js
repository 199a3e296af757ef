// A task's goal and solution, in the page's language.
import { bareName, METRICS } from "../../../js/inspect/index.js";
import {
  capitalised,
  formatNumber,
  formatScore,
  formatValue,
  labelOf,
  listed,
  wordsOf,
} from "../../shared/format.js";

/** @import { LessonTask } from "../../../js/inspect/index.js" */

/** @type {Record<string, string>} */
const PARTS = {
  train: "on the training rows",
  validation: "on the validation rows",
  test: "on the test rows",
  fresh: "on fresh points",
  truth: "against the true curve",
};
/** @type {Record<string, string>} */
const VALUES = {
  "fit.nFeatures": "Features",
  "fit.nIter": "Iterations",
  "fit.zeroWeights": "Weights at zero",
  "search.bestScore": "Cross-validated score",
  "search.stdScore": "Spread between folds",
  "search.nested.meanScore": "Nested score",
  "search.permutations.pValue": "Permutation test’s p",
};
/** @type {Record<string, string>} */
const TITLES = Object.assign({}, ...Object.values(METRICS));

/** @param {string} path Into a result. */
export function nameOfValue(path) {
  const [section, ...keys] = path.split(".");
  if (section === "scores" && keys[0] in PARTS && keys[1] in TITLES)
    return `${TITLES[keys[1]]} ${PARTS[keys[0]]}`;
  const words = (section === "fit" ? keys : [section, ...keys]).filter((key) => key !== "length");
  return VALUES[path] ?? capitalised(words.map((key) => wordsOf(bareName(key))).join(" "));
}

/** @param {unknown} value As an author gave it, and so in full. */
const written = (value) =>
  typeof value === "object"
    ? JSON.stringify(value)
    : typeof value === "number"
      ? formatNumber(value, 15)
      : String(value);

/** @param {LessonTask["goal"][string]} condition */
export const demandOf = ({ min, max, equals, tolerance = 0 }) =>
  listed([
    ...(min === undefined ? [] : [`at least ${written(min)}`]),
    ...(max === undefined ? [] : [`at most ${written(max)}`]),
    ...(equals === undefined ? [] : [written(equals) + (tolerance > 1e-9 ? ` ± ${written(tolerance)}` : "")]),
  ]);

/**
 * As the charts show it, unless rounding would make it look equal to a bound that it is not.
 * @param {unknown} value
 * @param {string} path
 * @param {LessonTask["goal"][string]} condition
 */
export function shownValue(value, path, { min, max }) {
  if (typeof value !== "number") return value === null || value === undefined ? "–" : formatValue(value);
  const usual = /score/i.test(path) ? formatScore(value) : formatNumber(value, 4);
  return [min, max].includes(Number(usual)) && Number(usual) !== value ? formatNumber(value, 6) : usual;
}

/**
 * @param {LessonTask} task
 * @param {string} name
 */
export const controlName = ({ mayChange }, name) =>
  mayChange.find((one) => bareName(one.name) === bareName(name))?.label ?? labelOf(name);

/** @param {LessonTask} task */
export const solutionOf = (task) =>
  listed(
    Object.entries(task.solution ?? {})
      .flatMap(([name, value]) =>
        /kernelParams$/.test(name) ? Object.entries(Object(value)) : [[name, value]],
      )
      .map(([name, value]) => `${controlName(task, String(name))} = ${written(value)}`),
  );
