// A grid maps each parameter to its values: a list, a range to step through, or a distribution to draw from.
import * as v from "valibot";
import { counted } from "../../core/errors.js";
import { geomspace, linspace } from "../../data/index.js";
import { LIMITS } from "../limits.js";
import {
  checkTogether,
  finiteNumber,
  invalid,
  isData,
  parse,
  pathTo,
  record,
  section,
  wrong,
} from "./check.js";
import { definitionOf, leakingCount, refusePrecomputed, resolveKey } from "./steps.js";

/**
 * @import { Param } from "../../core/schema.js"
 * @import { Step } from "./steps.js"
 * @typedef {{ linspace?: number[], geomspace?: number[], uniform?: number[], loguniform?: number[] }} Range
 * @typedef {Record<string, unknown[] | Range>} Grid
 */

const COUNT = `a whole number from 1 to ${LIMITS.candidates}`;
const count = v.pipe(
  v.number(COUNT),
  v.integer(COUNT),
  v.minValue(1, COUNT),
  v.maxValue(LIMITS.candidates, COUNT),
);
const positive = v.pipe(finiteNumber, v.gtValue(0, "above 0, on a logarithmic scale"));
const ranges = {
  linspace: v.optional(v.strictTuple([finiteNumber, finiteNumber, count], "[first, last, count]")),
  geomspace: v.optional(v.strictTuple([positive, positive, count], "[first, last, count]")),
  uniform: v.optional(v.strictTuple([finiteNumber, finiteNumber], "[low, high]")),
  loguniform: v.optional(v.strictTuple([positive, positive], "[low, high]")),
};

/**
 * The values that an entry lists or steps through, rounded for a whole-number parameter; null for a distribution.
 * @param {unknown[] | Range} entry
 * @param {Param<any>} param
 * @returns {unknown[] | null}
 */
export function valuesOf(entry, param) {
  if (Array.isArray(entry)) return entry;
  const range = entry.linspace ?? entry.geomspace;
  if (!range) return null;
  const values = Array.from((entry.linspace ? linspace : geomspace)(range[0], range[1], range[2]));
  return param.type === "integer" ? [...new Set(values.map(Math.round))] : values;
}

/**
 * @param {unknown} value
 * @param {string} path
 * @param {Param<any>} param
 * @param {boolean} isRandom
 * @returns {unknown[] | Range}
 */
function normalizeEntry(value, path, param, isRandom) {
  if (Array.isArray(value)) {
    if (value.length === 0) throw invalid(path, "is empty. List at least one value.");
    return [...value];
  }
  const expected = 'a list of values, or one range such as { "geomspace": [0.01, 100, 5] }';
  const given = Object.entries(section(path, ranges, parse(path, record(expected), value))).filter(
    ([, bounds]) => bounds,
  );
  if (given.length !== 1) throw wrong(path, value, expected);
  const [kind, bounds] = /** @type {[string, number[]]} */ (given[0]);
  if (kind.endsWith("uniform")) {
    if (!isRandom) throw invalid(path, "is a distribution. Add search.nIter, or use linspace or geomspace.");
    if (param.type !== "number")
      throw invalid(path, `draws fractions, but must be ${param.expected}. List the values.`);
    if (bounds[0] >= bounds[1]) {
      throw invalid(`${path}.${kind}`, "must be [low, high], with low below high.", {
        values: { cause: "empty-range" },
      });
    }
  }
  return { [kind]: bounds };
}

/**
 * @param {unknown} value
 * @param {string} path
 * @param {{ steps: Step[], isRandom: boolean, keepKeys?: boolean }} context `keepKeys` leaves a bare name bare.
 * @returns {Grid}
 */
export function normalizeGrid(value, path, { steps, isRandom, keepKeys }) {
  /** @type {Grid} */
  const grid = {};
  const seen = new Set();
  let candidates = 1;
  const variesKernelParams = Object.keys(value ?? {}).some((key) => key.endsWith("kernelParams"));
  for (const [key, given] of Object.entries(parse(path, record(), value))) {
    const place = pathTo(path, key);
    const { index, name, param, fullKey } = resolveKey(steps, key, place);
    if (seen.has(fullKey)) throw invalid(place, `names ${fullKey} a second time. Keep one of the two.`);
    seen.add(fullKey);
    if (index < leakingCount(steps)) {
      throw invalid(
        place,
        'belongs to a step that is fitted once, on all rows. Remove "fitOn" to search over it.',
        { values: { cause: "searched-leak" } },
      );
    }
    const entry = normalizeEntry(given, place, param, isRandom);
    const values = valuesOf(entry, param);
    for (const [at, tried] of (values ?? Object.values(entry).flat()).entries()) {
      const where = Array.isArray(entry) ? pathTo(place, at) : `A value of ${place}`;
      if (!isData(tried) || !param.accepts(tried)) throw wrong(where, tried, param.expected);
      refusePrecomputed(where, name, tried);
      if (name === "kernel" && !variesKernelParams)
        checkTogether(where, definitionOf(steps[index]).schema, { ...steps[index], kernel: tried });
    }
    candidates *= values?.length ?? 1;
    grid[keepKeys ? key : fullKey] = entry;
  }
  if (!isRandom && candidates > LIMITS.candidates) {
    throw invalid(
      path,
      `has ${counted(candidates, "candidate")}, and the limit is ${counted(LIMITS.candidates, "candidate")}. ` +
        "List fewer values, or add search.nIter to try a random sample.",
      { values: { cause: "too-many-candidates", candidates, most: LIMITS.candidates } },
    );
  }
  return grid;
}

/**
 * A grid with its ranges written as lists, as the library's searches take it.
 * @param {Grid} grid
 * @param {Step[]} steps
 * @returns {Grid}
 */
export const expandGrid = (grid, steps) =>
  Object.fromEntries(
    Object.entries(grid).map(([key, entry]) => [key, valuesOf(entry, resolveKey(steps, key).param) ?? entry]),
  );
