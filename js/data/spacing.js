// Values for a grid.
import { compute, output } from "../core/compute.js";
import { KernelscopeError } from "../core/errors.js";
import { checkValue, integer, number } from "../core/schema.js";

const endParam = number({ default: 0, min: -1e300, max: 1e300, help: "An end of the range." });
const countParam = integer({ default: 50, min: 0, max: 1e7, help: "The number of values." });

/** A value this close, relatively, to a decimal of so few digits is that decimal but for rounding. */
const ROUNDING = 1e-14;
const SHORT_DIGITS = 11;

/**
 * @param {"linspace" | "geomspace"} name
 * @param {number} start
 * @param {number} stop
 * @param {number} num
 */
function spaced(name, start, stop, num) {
  checkValue(`${name}: start`, endParam, start);
  checkValue(`${name}: stop`, endParam, stop);
  checkValue(`${name}: num`, countParam, num);
  if (name === "geomspace" && Math.sign(start) * Math.sign(stop) <= 0) {
    throw new KernelscopeError(
      "invalid-option",
      `geomspace cannot run from ${start} to ${stop}. Give the values themselves, not exponents: both above 0, or both below.`,
    );
  }
  const values = new Float64Array(num);
  compute(name, start, stop, num, output(values));
  return values;
}

/**
 * `num` values in equal steps, both ends included. They are NumPy's to the last bit.
 * @param {number} start
 * @param {number} stop
 * @param {number} [num]
 */
export const linspace = (start, stop, num = countParam.default) => spaced("linspace", start, stop, num);

/**
 * `num` values in equal ratios, both ends included. They are NumPy's, except that a round value comes out
 * exactly: 8, not 7.999999999999999.
 * @param {number} start
 * @param {number} stop
 * @param {number} [num]
 */
export const geomspace = (start, stop, num = countParam.default) =>
  spaced("geomspace", start, stop, num).map((value, i) => {
    if (i === 0) return start;
    if (i === num - 1) return stop;
    const short = Number(value.toPrecision(SHORT_DIGITS));
    return Math.abs(short - value) <= ROUNDING * Math.abs(value) ? short : value;
  });
