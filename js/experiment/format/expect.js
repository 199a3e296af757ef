import * as v from "valibot";
import { isRecord } from "../../core/input.js";
import { finiteNumber, invalid, isData, parse, pathTo, record, section } from "./check.js";

/**
 * @typedef {{ min?: number, max?: number, equals?: unknown, tolerance?: number }} Condition
 * @typedef {Record<string, Condition>} Expect Keys are dotted paths into the result.
 */

const entries = {
  min: v.optional(finiteNumber),
  max: v.optional(finiteNumber),
  equals: v.optional(v.custom((value) => isData(value), "a JSON value")),
  tolerance: v.optional(v.pipe(finiteNumber, v.minValue(0, "at least 0"))),
};

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {Condition}
 */
function normalizeCondition(value, path) {
  const { min, max, equals, tolerance } = section(path, entries, isRecord(value) ? value : { equals: value });
  if (equals === undefined && (tolerance !== undefined || (min ?? max) === undefined)) {
    throw invalid(
      path,
      'checks nothing as written. Give "min", "max", or "equals" with an optional "tolerance".',
    );
  }
  if ((min ?? -Infinity) > (max ?? Infinity))
    throw invalid(path, `has min ${min} above max ${max}. Swap them.`);
  return {
    ...(min !== undefined && { min }),
    ...(max !== undefined && { max }),
    ...(equals !== undefined && { equals, tolerance: tolerance ?? 1e-9 }),
  };
}

/**
 * @param {unknown} value
 * @param {string} [path]
 * @returns {Expect}
 */
export const normalizeExpect = (value, path = "expect") =>
  Object.fromEntries(
    Object.entries(parse(path, record(), value ?? {})).map(([key, condition]) => [
      key,
      normalizeCondition(condition, pathTo(path, key)),
    ]),
  );
