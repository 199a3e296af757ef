// Turns a table's columns into the matrix that a model sees, the same way for training and for predicting.
import { collectWarnings, counted, KernelscopeError, show } from "../core/errors.js";
import { isRecord } from "../core/input.js";
import { Matrix } from "../core/matrix.js";
import { damaged } from "../core/state.js";
import { isMissingNumber, parseNumber } from "./cells.js";
import { isMissing, isPlaceholder, levelFinder, listed, nameFinder, tally } from "./table.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { Label } from "../core/labels.js"
 * @import { Column, Table } from "./table.js"
 */

/**
 * @typedef {{ name: string, kind: "number" } | { name: string, kind: "category", levels: Label[] }} Feature
 *
 * @typedef {object} Encoding Plain data, which a saved model carries.
 * @property {Feature[]} features One for each column of X.
 * @property {string} target
 * @property {string[]} columns Every column of the training table, to place those of a file with no header.
 * @property {Partial<Record<import("./roles.js").Role, string>>} [roles] Those that had a role in training.
 * @property {string[]} [ids] Those that tell which row is which.
 */

/** The code of a level that training never saw. */
const UNSEEN = -1;

/** @param {unknown} feature */
const isFeature = (feature) =>
  isRecord(feature) &&
  typeof feature.name === "string" &&
  (feature.kind === "number" ||
    (feature.kind === "category" &&
      Array.isArray(feature.levels) &&
      feature.levels.every((level) => typeof level === "string" || Number.isFinite(level))));

/**
 * @param {unknown} saved
 * @returns {Encoding}
 */
export function checkEncoding(saved) {
  const isSound =
    isRecord(saved) &&
    typeof saved.target === "string" &&
    Array.isArray(saved.columns) &&
    saved.columns.every((name) => typeof name === "string") &&
    (saved.ids === undefined ||
      (Array.isArray(saved.ids) && saved.ids.every((name) => typeof name === "string"))) &&
    Array.isArray(saved.features) &&
    saved.features.length > 0 &&
    saved.features.every(isFeature);
  if (!isSound) throw damaged("its list of columns is missing or malformed");
  return /** @type {Encoding} */ (saved);
}

/**
 * The names that the columns of a file with no header must have: all those of training, all but the target, or
 * only the features.
 * @param {number} count
 * @param {Encoding} encoding
 */
export function namesByPosition(count, { columns, target, features }) {
  const used = new Set(features.map(({ name }) => name));
  const layouts = [
    columns,
    columns.filter((name) => name !== target),
    columns.filter((name) => used.has(name)),
  ];
  const names = layouts.find((layout) => layout.length === count);
  if (names) return names;
  const counts = [...new Set(layouts.map((layout) => layout.length))];
  throw new KernelscopeError(
    "missing-column",
    `The file has no header and ${counted(count, "column")}, but the model expects ${counts.join(" or ")}. ` +
      `Add a header line that names ${listed([...used].map(show))}.`,
  );
}

/**
 * @param {Table} table
 * @param {Encoding} encoding
 * @param {Warn} warn
 */
function matchColumns({ columns }, encoding, warn) {
  let names = columns.map(({ name }) => name);
  if (names.every(isPlaceholder)) {
    const placed = namesByPosition(names.length, encoding);
    if (placed.some((name, index) => name !== names[index])) {
      warn(
        "by-position",
        `The file has no header, so its columns were taken as ${listed(placed.map(show))}.`,
      );
    }
    names = placed;
  }
  const find = nameFinder(names);
  const absent = encoding.features.filter(({ name }) => find(name) < 0).map(({ name }) => show(name));
  if (absent.length > 0) {
    throw new KernelscopeError(
      "missing-column",
      `The model needs the ${absent.length === 1 ? "column" : "columns"} ${listed(absent)}, but the file has ` +
        `${listed(names.map(show))}. Add or rename ${absent.length === 1 ? "it" : "them"}; the order is free.`,
    );
  }
  return encoding.features.map(({ name }) => columns[find(name)]);
}

/**
 * @param {Column} column
 * @param {Feature} feature
 * @param {Warn} warn
 * @returns {ArrayLike<number>}
 */
function encodeColumn(column, feature, warn) {
  if (feature.kind === "number" && column.kind === "number") return column.values;
  const encode =
    feature.kind === "category"
      ? levelFinder(feature.levels)
      : (/** @type {Label} */ label) => parseNumber(String(label), ".");
  const labels = [...tally(column.values).keys()];
  const codes = new Map(labels.map((label) => [label, encode(label)]));
  const strangers = labels.filter((label) =>
    feature.kind === "category"
      ? codes.get(label) === UNSEEN
      : Number.isNaN(codes.get(label)) && !isMissingNumber(String(label)),
  );
  if (strangers.length > 0) {
    const found = `Column ${show(feature.name)} holds ${listed(strangers.map(show))}`;
    if (feature.kind === "number") warn("not-a-number", `${found} in place of numbers; counted as missing.`);
    else warn("unseen-level", `${found}, not seen in training; counted as none of the known labels.`);
  }
  /** @type {ArrayLike<Label | null>} */
  const values = column.values;
  return Float64Array.from(values, (value) => (isMissing(value) ? NaN : (codes.get(value) ?? NaN)));
}

/**
 * @param {Column[]} columns One for each feature.
 * @param {Feature[]} features
 * @param {Warn} warn
 */
export function encodeColumns(columns, features, warn) {
  const X = new Matrix(columns[0].values.length, features.length);
  for (const [j, feature] of features.entries()) {
    const values = encodeColumn(columns[j], feature, warn);
    for (let i = 0; i < X.rows; i++) X.data[i * X.cols + j] = values[i];
  }
  return X;
}

/**
 * Every row of a table as a model's input: NaN where a value is missing, `UNSEEN` for a new label.
 * @param {Table} table Its columns may come in any order, with others among them.
 * @param {Encoding} encoding
 * @returns {{ X: Matrix, warnings: Warning[] }}
 */
export function encodeRows(table, encoding) {
  const { warnings, warn } = collectWarnings();
  const columns = matchColumns(table, checkEncoding(encoding), warn);
  return { X: encodeColumns(columns, encoding.features, warn), warnings };
}
