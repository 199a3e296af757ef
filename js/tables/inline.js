// The experiment format's inline table, which is JSON: a missing value is null.
import { counted, show } from "../core/errors.js";
import { invalidInput, isRecord } from "../core/input.js";
import { isMissingNumber } from "./cells.js";
import { checkShape } from "./limits.js";
import { isMissing, numbered, rowNumbersOf, stringColumn } from "./table.js";

/**
 * @import { Column, Table } from "./table.js"
 *
 * @typedef {object} InlineTable
 * @property {string[]} columns
 * @property {(string | number | boolean | null)[][]} rows
 * @property {number[]} [skippedRows] The rows of the original file that are not among these. By default the first.
 */

/**
 * @param {Pick<Table, "rowCount" | "columns">} table
 * @returns {InlineTable}
 */
export const tableToInline = ({ rowCount, columns }) => ({
  columns: columns.map(({ name }) => name),
  rows: Array.from({ length: rowCount }, (_, row) =>
    columns.map(({ values }) => (isMissing(values[row]) ? null : values[row])),
  ),
});

/**
 * An inline table that remembers where its rows stood in the file.
 * @param {Table} table
 * @returns {InlineTable}
 */
export function tableToNumberedInline(table) {
  /** @type {number[]} */
  const skippedRows = [];
  const rowNumbers = rowNumbersOf(table);
  for (const [at, number] of rowNumbers.entries()) {
    for (let skipped = (rowNumbers[at - 1] ?? 0) + 1; skipped < number; skipped++) skippedRows.push(skipped);
  }
  const isUsual = skippedRows.length === 1 && skippedRows[0] === 1;
  return { ...tableToInline(table), ...(isUsual ? {} : { skippedRows }) };
}

/**
 * @param {number} count
 * @param {unknown} skippedRows
 * @param {string} path
 */
function numberRows(count, skippedRows, path) {
  if (!Array.isArray(skippedRows) || !skippedRows.every((number) => Number.isInteger(number) && number > 0)) {
    throw invalidInput(`${path}.skippedRows is ${show(skippedRows)}. Give a list of row numbers, from 1.`);
  }
  const skipped = new Set(skippedRows);
  /** @type {number[]} */
  const numbers = [];
  for (let number = 1; numbers.length < count; number++) if (!skipped.has(number)) numbers.push(number);
  return numbers;
}

/**
 * @param {string} name
 * @param {unknown[]} cells
 * @param {(row: number) => string} placeOf
 * @returns {Column}
 */
function columnOf(name, cells, placeOf) {
  const firstNumber = cells.findIndex((cell) => Number.isFinite(cell));
  /** @param {unknown} cell */
  const fits = (cell) =>
    isMissing(cell) ||
    (firstNumber < 0
      ? typeof cell === "string" || typeof cell === "boolean"
      : Number.isFinite(cell) || (typeof cell === "string" && isMissingNumber(cell)));
  const misfit = cells.findIndex((cell) => !fits(cell));
  if (misfit >= 0) {
    const unlike = firstNumber < 0 ? "" : `, but ${placeOf(firstNumber)} is ${cells[firstNumber]}`;
    throw invalidInput(
      `${placeOf(misfit)} is ${show(cells[misfit])}${unlike}. Column ${show(name)} must hold all finite numbers ` +
        "or all strings, with null for a missing value.",
    );
  }
  if (firstNumber >= 0 || cells.every(isMissing)) {
    return {
      name,
      kind: "number",
      values: Float64Array.from(cells, (cell) => (typeof cell === "number" ? cell + 0 : NaN)),
    };
  }
  return stringColumn(
    name,
    cells.map((cell) => (isMissing(cell) ? null : String(cell))),
  );
}

/**
 * Nothing is guessed here: JSON already tells numbers from strings.
 * @param {unknown} inline
 * @param {string} [path] How messages name it.
 * @returns {Required<Table>}
 */
export function inlineToTable(inline, path = "data.table") {
  if (!isRecord(inline) || !Array.isArray(inline.columns) || !Array.isArray(inline.rows)) {
    throw invalidInput(`${path} must be { "columns": [names], "rows": [[values], ...] }.`);
  }
  const { columns: names, rows, skippedRows = [1] } = inline;
  checkShape(rows.length, names.length);
  const seen = new Set();
  for (const [index, name] of names.entries()) {
    if (typeof name !== "string" || seen.has(name)) {
      throw invalidInput(`${path}.columns[${index}] is ${show(name)}. Give each column a name of its own.`);
    }
    seen.add(name);
  }
  for (const [index, row] of rows.entries()) {
    if (Array.isArray(row) && row.length === names.length) continue;
    const found = Array.isArray(row) ? `has ${counted(row.length, "value")}` : `is ${show(row)}`;
    throw invalidInput(
      `${path}.rows[${index}] ${found}. Give a list of ${names.length}, one for each column.`,
    );
  }
  const columns = names.map((name, j) =>
    columnOf(
      name,
      rows.map((row) => row[j]),
      (i) => `${path}.rows[${i}][${j}]`,
    ),
  );
  return numbered(
    { rowCount: rows.length, columns, warnings: [] },
    numberRows(rows.length, skippedRows, path),
  );
}
