// `split.rows`: the parts given by their rows' numbers, where a new split would move rows between them.
import * as v from "valibot";
import { show } from "../../core/errors.js";
import { invalid, section } from "./check.js";

/** @typedef {{ train: number[], validation: number[], test: number[] }} SplitRows */

// The numbers are checked below, in one pass: a page normalises at every move of a point.
const numbers = v.custom(Array.isArray, "a list of row numbers");
const entries = { train: numbers, validation: v.optional(numbers, []), test: v.optional(numbers, []) };

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {SplitRows}
 */
function normalizeRows(value, path) {
  const rows = /** @type {SplitRows} */ (section(path, entries, value));
  if (rows.train.length === 0) throw invalid(`${path}.train`, "is empty. List the rows to train on.");
  const isListed = new Uint8Array(rows.train.length + rows.validation.length + rows.test.length);
  for (const [name, part] of Object.entries(rows)) {
    for (const [at, row] of part.entries()) {
      if (!Number.isInteger(row) || isListed[row] !== 0) {
        throw invalid(
          `${path}.${name}[${at}]`,
          `is ${show(row)}. List each row from 0 to ${isListed.length - 1} once.`,
        );
      }
      isListed[row] = 1;
    }
  }
  return rows;
}

/**
 * Checks a split's `rows`, if it has any, and makes each size say whether its part has rows.
 * @template {{ rows?: unknown, testSize: number, validationSize: number }} Split
 * @param {Split} split
 * @param {string} path
 * @returns {Omit<Split, "rows"> & { rows?: SplitRows }}
 */
export function withListedRows({ rows: given, ...split }, path) {
  if (given === undefined || given === null) return split;
  const rows = normalizeRows(given, `${path}.rows`);
  const testSize = rows.test.length && (split.testSize || rows.test.length);
  const validationSize = rows.validation.length && (split.validationSize || rows.validation.length);
  return { ...split, testSize, validationSize, rows };
}
