// The usable rows of each table: the main one, and any that hold validation or test rows.
import { counted, KernelscopeError, show } from "../core/errors.js";
import { countedRows } from "../core/weights.js";
import { columnsLike } from "./held-out.js";
import { checkRole, ROLE_NAMES } from "./roles.js";
import { isMissing, listed, rowNumbersOf, tally } from "./table.js";

/**
 * @import { Warn } from "../core/errors.js"
 * @import { HeldOut } from "./problem.js"
 * @import { Suggestion } from "./suggest.js"
 * @import { Column, Table } from "./table.js"
 *
 * @typedef {{ rows: Int32Array, columns: Column[] }} Portion The rows of one table that have a target, and no weight of 0.
 */

/**
 * @param {Column} column
 * @param {Int32Array} rows
 * @returns {Column}
 */
const keepRows = (column, rows) =>
  column.kind === "number"
    ? { ...column, values: new Float64Array(rows).map((row) => column.values[row]) }
    : { ...column, values: Array.from(rows, (row) => column.values[row]) };

/**
 * @param {Column[]} columns Those in use, the target first.
 * @param {number[]} rowNumbers
 * @param {Suggestion} suggestion
 * @param {Warn} warn
 * @returns {Portion}
 */
export function answeredRows(columns, rowNumbers, { target, roles }, warn) {
  const answers = columns[0].values;
  const rows = Int32Array.from(rowNumbers.keys()).filter((row) => !isMissing(answers[row]));
  if (rows.length === 0) {
    throw new KernelscopeError(
      "unusable-table",
      `No row has a value for the target ${show(target)}. Give rows that have one.`,
    );
  }
  if (rows.length < rowNumbers.length) {
    const dropped = rowNumbers.filter((_, row) => isMissing(answers[row]));
    warn(
      "missing-target",
      `Dropped ${counted(dropped.length, "row")} with no ${show(target)} (row ${listed(dropped)}).`,
    );
  }
  const kept = columns.map((column) => keepRows(column, rows));
  for (const role of ROLE_NAMES) {
    const column = kept.find(({ name }) => name === roles[role]);
    if (column)
      checkRole(
        role,
        column,
        Array.from(rows, (row) => rowNumbers[row]),
      );
  }
  return weighedRows({ rows, columns: kept }, roles.weight, rowNumbers, warn);
}

/**
 * Drops the rows of weight 0, so that they have no place in the split either.
 * @param {Portion} portion
 * @param {string | undefined} weight
 * @param {number[]} rowNumbers
 * @param {Warn} warn
 * @returns {Portion}
 */
function weighedRows({ rows, columns }, weight, rowNumbers, warn) {
  const weights = /** @type {Float64Array | undefined} */ (
    columns.find(({ name }) => name === weight)?.values
  );
  const kept = countedRows(weights ?? null);
  if (!kept) return { rows, columns };
  const dropped = Array.from(rows, (row) => rowNumbers[row]).filter((_, at) => weights?.[at] === 0);
  warn(
    "zero-weight",
    `Dropped ${counted(dropped.length, "row")} whose ${show(weight)} is 0 (row ${listed(dropped)}).`,
  );
  return { rows: kept.map((at) => rows[at]), columns: columns.map((column) => keepRows(column, kept)) };
}

/**
 * Tells what held-out rows have that the training rows lack, and what they should not share with them.
 * @param {Portion} portion
 * @param {Portion} main
 * @param {Suggestion} suggestion
 * @param {Warn} warn
 */
function comparePortions(portion, main, { task, roles, categorical }, warn) {
  for (const [j, { name, kind, values }] of portion.columns.entries()) {
    const holdsLabels = j === 0 ? task === "classification" : kind !== "number" || categorical.includes(name);
    if (!holdsLabels && name !== roles.group) continue;
    const [known, labels] = [tally(main.columns[j].values), [...tally(values).keys()]];
    const odd = labels.filter((label) => known.has(label) === (name === roles.group)).map(show);
    if (odd.length === 0) continue;
    const found = `Column ${show(name)} holds ${listed(odd)}`;
    if (name === roles.group)
      warn(
        "leak",
        `${found}, as the training rows do, so the scores may be too good. Keep each group in one file.`,
      );
    else if (j === 0) warn("unseen-class", `${found}, not seen in training; those rows count as wrong.`);
    else warn("unseen-level", `${found}, not seen in training; counted as none of the known labels.`);
  }
}

/**
 * @param {keyof HeldOut} part
 * @param {Table} table
 * @param {Portion} main
 * @param {Suggestion} suggestion
 * @param {Warn} warnOfAll
 */
export function heldOutPortion(part, table, main, suggestion, warnOfAll) {
  /** @type {Warn} */
  const warn = (code, message) => warnOfAll(code, `In the ${part} table: ${message}`);
  try {
    for (const { code, message } of table.warnings) warn(code, message);
    const portion = answeredRows(
      columnsLike(table, main.columns, warn),
      rowNumbersOf(table),
      suggestion,
      warn,
    );
    comparePortions(portion, main, suggestion, warn);
    return portion;
  } catch (cause) {
    if (!(cause instanceof KernelscopeError)) throw cause;
    throw new KernelscopeError(cause.code, `The ${part} table cannot be used. ${cause.message}`, { cause });
  }
}
