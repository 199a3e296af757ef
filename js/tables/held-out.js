// Validation or test rows that come in a table of their own, brought to the columns of the training table.
import { KernelscopeError, show } from "../core/errors.js";
import { encodeColumns } from "./encode.js";
import { isMissing, levelFinder, listed, nameFinder, sortedLevels, tally } from "./table.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { Label } from "../core/labels.js"
 * @import { Encoding } from "./encode.js"
 * @import { Column, Table } from "./table.js"
 */

/**
 * What a reader must know of a table to read another like it: its names, kinds and labels.
 * @param {Table} table
 * @param {string} target
 * @param {string[]} names Of the columns in use, the target among them.
 * @returns {Encoding}
 */
export function encodingLike({ columns }, target, names) {
  const used = new Set(names);
  return {
    features: columns.flatMap(({ name, kind, values }) => {
      if (!used.has(name)) return [];
      return kind === "number"
        ? { name, kind }
        : { name, kind: "category", levels: sortedLevels(tally(values)) };
    }),
    target,
    columns: columns.map(({ name }) => name),
  };
}

/**
 * A column under the name, the kind and the spellings of the training table's.
 * @param {Column} column
 * @param {Column} model
 * @param {Warn} warn
 * @returns {Column}
 */
function conformed(column, { name, kind, values: known }, warn) {
  if (kind === "number") return { name, kind, values: encodeColumns([column], [{ name, kind }], warn).data };
  const levels = sortedLevels(tally(known));
  const find = levelFinder(levels);
  /** @type {ArrayLike<Label | null>} */
  const values = column.values;
  return {
    name,
    kind,
    values: Array.from(values, (value) => (isMissing(value) ? null : String(levels[find(value)] ?? value))),
  };
}

/**
 * @param {Table} table
 * @param {Column[]} models The training table's columns that are in use, the target first.
 * @param {Warn} warn
 * @returns {Column[]} One for each of them.
 */
export function columnsLike({ columns }, models, warn) {
  const names = columns.map(({ name }) => name);
  const find = nameFinder(names);
  const absent = models.filter(({ name }) => find(name) < 0);
  if (absent.length === 0) return models.map((model) => conformed(columns[find(model.name)], model, warn));
  const remedy =
    absent.length === 1 && absent[0] === models[0]
      ? "Rows without their target cannot be scored, but the fitted model can predict for them."
      : "Give it the training table's column names, in any order.";
  throw new KernelscopeError(
    "missing-column",
    `It lacks ${listed(absent.map(({ name }) => show(name)))}, and has ${listed(names.map(show))}. ${remedy}`,
  );
}

/**
 * One column's parts, end to end.
 * @param {Column[]} parts Of one kind.
 * @returns {Column}
 */
export function joined(parts) {
  if (parts.length === 1) return parts[0];
  const values = parts.flatMap((part) => [...part.values]);
  return /** @type {Column} */ ({
    ...parts[0],
    values: parts[0].kind === "number" ? Float64Array.from(values, Number) : values,
  });
}
