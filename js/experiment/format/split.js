import * as v from "valibot";
import { boolean, integer, number } from "../../core/schema.js";
import { entriesOf, invalid, record, section, seed } from "./check.js";
import { withListedRows } from "./split-rows.js";

/**
 * @typedef {object} Split
 * @property {number} testSize
 * @property {number} validationSize
 * @property {boolean} shuffle
 * @property {boolean} stratify
 * @property {number} randomState
 * @property {{ randomState: number } | null} fresh A second draw from the generator, to score on.
 * @property {import("./split-rows.js").SplitRows} [rows] The parts themselves, in place of a random split.
 */

export const splitSchema = {
  testSize: number({
    default: 0.25,
    min: 0,
    slider: { min: 0, max: 0.5 },
    help: "The share of the rows kept for the final test, or their count; 0 for none.",
  }),
  validationSize: number({
    default: 0,
    min: 0,
    slider: { min: 0, max: 0.5 },
    help: "The share of the remaining rows kept for validation, or their count; 0 for none.",
  }),
  shuffle: boolean({ default: true, help: "Shuffle the rows first; otherwise the last ones are held out." }),
  stratify: boolean({ default: false, help: "Give every part the same balance of classes." }),
  randomState: integer({ ...seed, help: "The seed of the shuffle." }),
};

const entries = {
  ...entriesOf(splitSchema),
  fresh: v.nullish(record('like { "randomState": 43 }'), null),
  rows: v.optional(v.unknown()),
};
const freshEntries = entriesOf({ randomState: integer({ ...seed, default: 1 }) });

/**
 * @param {unknown} value
 * @param {string} [path]
 * @returns {Split}
 */
export function normalizeSplit(value, path = "split") {
  const split = section(path, entries, value ?? {});
  for (const name of /** @type {const} */ (["testSize", "validationSize"])) {
    if (split[name] < 1 || Number.isInteger(split[name])) continue;
    throw invalid(`${path}.${name}`, `is ${split[name]}. Give a share below 1, or a whole number of rows.`, {
      values: { cause: "fractional-rows", value: split[name] },
    });
  }
  if (split.stratify && !split.shuffle) {
    throw invalid(`${path}.stratify`, "needs a shuffle. Set shuffle to true, or stratify to false.", {
      values: { cause: "unshuffled" },
    });
  }
  return withListedRows(
    { ...split, fresh: split.fresh && section(`${path}.fresh`, freshEntries, split.fresh) },
    path,
  );
}
