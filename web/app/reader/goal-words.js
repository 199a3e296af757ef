// A task's goal and solution, in the page's language.
import { bareName } from "../../../js/inspect/index.js";
import { formatNumber, formatScore, formatValue, labelOf, listed } from "../../shared/format.js";

/** @import { LessonTask } from "../../../js/inspect/index.js" */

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
