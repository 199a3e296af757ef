// A formula in one variable, as a curve to draw.
import { KernelscopeError } from "../core/errors.js";
import { Matrix } from "../core/matrix.js";
import { compileFunction, evaluateFormula } from "./evaluate.js";
import { namesIn } from "./vocabulary.js";

/**
 * The names that it needs values for. It throws if the formula has a mistake.
 * @param {string} formula
 */
export function curveNames(formula) {
  const names = namesIn(formula);
  compileFunction(formula, 1, Object.fromEntries(names.map((name) => [name, 1])));
  return names;
}

/**
 * Its values, with NaN where it is undefined. The core refuses a whole batch for one such place, so halves are tried.
 * @param {string} formula
 * @param {Float64Array} xs
 * @param {Record<string, number>} values
 * @returns {number[]}
 */
export function curveOf(formula, xs, values) {
  try {
    return [...evaluateFormula(formula, new Matrix(xs.length, 1, xs), values)];
  } catch (error) {
    if (!(error instanceof KernelscopeError && error.code === "undefined-formula")) throw error;
    if (xs.length === 1) return [Number.NaN];
    const middle = xs.length >> 1;
    return [xs.subarray(0, middle), xs.subarray(middle)].flatMap((half) => curveOf(formula, half, values));
  }
}
