// A grid maps each parameter to its values: a list, a range to step through, or a distribution to draw from.
// It may also map a step's name to the steps to try in its place.
import * as v from "valibot";
import { counted } from "../../core/errors.js";
import { isList } from "../../core/input.js";
import { geomspace, linspace } from "../../data/index.js";
import { isNoStep } from "../../estimators/compose/replace-steps.js";
import { gridsOf } from "../../selection/grids.js";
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
import { resolveGrid, spaceOf } from "./searched.js";
import {
  definitionOf,
  leakingCount,
  normalizeStep,
  refusePrecomputed,
  schemaOf,
  stepNames,
  tagsOf,
  withTaskParams,
} from "./steps.js";
import { compositesOf } from "./wrappers.js";

/**
 * @import { Param } from "../../core/schema.js"
 * @import { Step } from "./steps.js"
 * @typedef {{ linspace?: number[], geomspace?: number[], uniform?: number[], loguniform?: number[] }} Range
 * @typedef {Record<string, unknown[] | Range>} Grid
 * @typedef {Grid | Grid[]} Space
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
  // A program may give what `geomspace` returns, a typed array.
  if (isList(value)) {
    if (value.length === 0) throw invalid(path, "is empty. List at least one value.");
    return Array.from(value);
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
 * The steps to try in one place.
 * @param {unknown} value
 * @param {string} path
 * @param {Step[]} steps
 * @param {number} index
 */
function normalizeChoices(value, path, steps, index) {
  const [own, isLast] = [steps[index], index === steps.length - 1];
  if (!Array.isArray(value) || value.length === 0 || value.length > LIMITS.choices) {
    throw wrong(
      path,
      value,
      `a list of 1 to ${LIMITS.choices} steps, such as [{ "type": "${own.type}" }${isLast ? "" : ', "passthrough"'}]`,
    );
  }
  return value.map((given, at) => {
    const place = pathTo(path, at);
    if (!isLast && isNoStep(given)) return "passthrough";
    const step = normalizeStep(given, place, isLast);
    if (definitionOf(step).role !== definitionOf(own).role) {
      throw invalid(
        place,
        `is ${step.type}, but takes the place of a ${definitionOf(own).role}. Give one of those.`,
      );
    }
    if (step.fitOn === "all-rows") throw invalid(`${place}.fitOn`, "cannot leak within a search. Remove it.");
    return withTaskParams(step, given, steps);
  });
}

/**
 * @param {import("./searched.js").Searched} searched
 * @param {string} place
 * @param {boolean} isRandom
 */
function normalizeValues({ entry: given, name, param, owners, grid }, place, isRandom) {
  if (new Set(owners.map((step) => `${compositesOf(step).map(({ holds }) => holds)}`)).size > 1) {
    throw invalid(
      place,
      "is for models that differ in their threshold, calibration or targetTransform. Write a list of grids, one for each.",
    );
  }
  const variesKernelParams = Object.keys(grid).some((key) => key.endsWith("kernelParams"));
  const entry = normalizeEntry(given, place, param, isRandom);
  for (const step of owners) {
    const { accepts, expected } = schemaOf(step)[name];
    for (const [at, tried] of (valuesOf(entry, param) ?? Object.values(entry).flat()).entries()) {
      const where = Array.isArray(entry) ? pathTo(place, at) : `A value of ${place}`;
      if (!isData(tried) || !accepts(tried)) throw wrong(where, tried, expected);
      refusePrecomputed(where, name, tried);
      if (name === "kernel" && !variesKernelParams)
        checkTogether(where, definitionOf(step).schema, { ...step, kernel: tried });
    }
  }
  return entry;
}

/**
 * @typedef {{ steps: Step[], isRandom: boolean, keepKeys?: boolean }} Context `keepKeys` leaves a bare name bare.
 */

/**
 * @param {unknown} value
 * @param {string} path
 * @param {Context} context
 * @returns {Grid}
 */
function normalizeGrid(value, path, { steps, isRandom, keepKeys }) {
  const names = stepNames(steps);
  /** @type {Record<string, any>} */
  const given = { ...parse(path, record("an object, or a list of them"), value) };
  for (const [index, name] of names.entries()) {
    if (name in given) given[name] = normalizeChoices(given[name], pathTo(path, name), steps, index);
  }
  /** @type {Grid} */
  const grid = {};
  const seen = new Set();
  for (const searched of resolveGrid(steps, given, path)) {
    const { key, fullKey, index, name, entry, owners } = searched;
    const place = pathTo(path, key);
    if (seen.has(fullKey)) throw invalid(place, `names ${fullKey} a second time. Keep one of the two.`);
    seen.add(fullKey);
    if (index < leakingCount(steps)) {
      throw invalid(
        place,
        'belongs to a step that is fitted once, on all rows. Remove "fitOn" to search over it.',
        { values: { cause: "searched-leak" } },
      );
    }
    // What is done about missing values is settled once, by the experiment's own first step.
    if (!name && [steps[index], ...owners].some((step) => tagsOf(step).imputes)) {
      throw invalid(
        place,
        "would add or remove an imputer. Keep one among the steps, and search its strategy.",
      );
    }
    if (name && given[names[index]]?.some(isNoStep)) {
      throw invalid(
        place,
        "belongs to a step that some candidates leave out. Write a list of grids: one with it, one without.",
      );
    }
    grid[keepKeys ? key : fullKey] = name ? normalizeValues(searched, place, isRandom) : entry;
  }
  return grid;
}

/**
 * How many settings there are in all; without end, if there is a distribution.
 * @param {Space} space
 * @param {Step[]} steps
 */
export const settingCount = (space, steps) =>
  gridsOf(space)
    .map((grid) =>
      resolveGrid(steps, grid).reduce(
        (size, { entry, param }) => size * (valuesOf(entry, param)?.length ?? Infinity),
        1,
      ),
    )
    .reduce((sum, size) => sum + size);

/**
 * One grid, or a list of them.
 * @param {unknown} value
 * @param {string} path
 * @param {Context} context
 * @returns {Space}
 */
export function normalizeSpace(value, path, context) {
  const isSeveral = Array.isArray(value);
  if (isSeveral && (value.length === 0 || value.length > LIMITS.choices)) {
    throw invalid(
      path,
      `lists ${counted(value.length, "grid")}. It must be an object, or a list of 1 to ${LIMITS.choices} of them.`,
    );
  }
  const space = isSeveral
    ? spaceOf(value.map((grid, at) => normalizeGrid(grid, pathTo(path, at), context)))
    : normalizeGrid(value, path, context);
  const candidates = context.isRandom ? 0 : settingCount(space, context.steps);
  if (candidates <= LIMITS.candidates) return space;
  throw invalid(
    path,
    `has ${counted(candidates, "candidate")}, and the limit is ${counted(LIMITS.candidates, "candidate")}. ` +
      "List fewer values, or add search.nIter to try a random sample.",
    { values: { cause: "too-many-candidates", candidates, most: LIMITS.candidates } },
  );
}
