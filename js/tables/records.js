// Rows as programs hold them: a list of objects, keyed by column name.
import { KernelscopeError, show } from "../core/errors.js";
import { invalidInput, isRecord } from "../core/input.js";
import { isMissingNumber, parseNumber } from "./cells.js";
import { gapsFor } from "./columns.js";
import { checkShape } from "./limits.js";
import { isMissing, listed, nameFinder, stringColumn } from "./table.js";

/**
 * @import { Gaps } from "./columns.js"
 * @import { Feature } from "./encode.js"
 * @import { Column, Table } from "./table.js"
 */

/**
 * Whether a value is missing, as it would be in a file.
 * @param {unknown} value
 * @param {Feature} feature
 * @param {Gaps} gaps
 */
function isGap(value, feature, { isMark }) {
  if (typeof value !== "string" && typeof value !== "number") return value === undefined || value === null;
  const text = String(value).trim();
  if (feature.kind === "category")
    return isMissing(value) || (isMark(text) && !feature.levels.includes(text));
  return isMissingNumber(text) || isMark(text) || isMark(parseNumber(text, "."));
}

/**
 * @param {unknown} value Not a missing one.
 * @param {Feature} feature
 * @param {string} place
 * @returns {string | number}
 */
function cellOf(value, feature, place) {
  const isPlain = typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (isPlain && feature.kind === "category") return String(value).trim();
  const number = typeof value === "string" ? parseNumber(value.trim(), ".") : Number(value);
  if (isPlain && Number.isFinite(number)) return number;
  const wanted =
    feature.kind === "category" ? `a label such as ${show(feature.levels[0])}` : "a finite number";
  throw invalidInput(`${place} is ${show(value)}. Give ${wanted}, or null for a missing value.`);
}

/**
 * The features' columns. A key that only some records have is missing in the others.
 * @param {unknown} records
 * @param {Feature[]} features
 * @param {readonly (string | number)[]} [missing] The training file's own spellings of a missing value.
 * @returns {Pick<Table, "rowCount" | "columns">}
 */
export function recordsToTable(records, features, missing) {
  const example = `{ ${show(features[0].name)}: ... }`;
  if (!Array.isArray(records)) {
    throw invalidInput(`records is ${show(records)}. Give a list of objects, such as [${example}].`);
  }
  checkShape(records.length, features.length);
  const keys = new Set();
  for (const [row, record] of records.entries()) {
    if (!isRecord(record) || Array.isArray(record)) {
      throw invalidInput(`records[${row}] is ${show(record)}. Give an object such as ${example}.`);
    }
    for (const key of Object.keys(record)) keys.add(key);
  }
  const names = [...keys];
  const find = nameFinder(names);
  const gaps = gapsFor(missing ?? null);
  /** @type {Column[]} */
  const columns = features.map((feature) => {
    const key = names[find(feature.name)];
    if (key === undefined && records.length > 0) {
      throw new KernelscopeError(
        "missing-column",
        `The model needs ${show(feature.name)}, but the records have ${listed(names.map(show)) || "no keys"}. ` +
          "Add it, as null if its value is not known.",
      );
    }
    const cells = records.map((record, row) => {
      const value = Object.hasOwn(record, key) ? record[key] : null;
      return isGap(value, feature, gaps) ? null : cellOf(value, feature, `records[${row}][${show(key)}]`);
    });
    return feature.kind === "number"
      ? {
          name: feature.name,
          kind: "number",
          values: Float64Array.from(cells, (cell) => Number(cell ?? NaN)),
        }
      : stringColumn(feature.name, /** @type {(string | null)[]} */ (cells));
  });
  return { rowCount: records.length, columns };
}
