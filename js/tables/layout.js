// Picks the table out of a grid of cells, leaving the titles, notes, totals and repeated headers around it.
import { counted, KernelscopeError, show } from "../core/errors.js";
import { dropAsides, quoted } from "./asides.js";
import { contrast, describeBody, findStart } from "./header.js";
import { checkShape } from "./limits.js";
import { noData, rowsNamed } from "./report.js";

/**
 * @import { Cell } from "./cells.js"
 * @import { RawTable } from "./columns.js"
 * @import { Body } from "./header.js"
 * @import { Reading } from "./read-table.js"
 */

/**
 * @typedef {{ number: number, cells: Cell[], isProse?: boolean, text?: string }} Row `number` counts from 1, empty
 * rows included. In prose a space follows every separator. `text` is the row as written, if its quotes may be strays.
 * @typedef {{ rows: Row[], delimiter: string | null }} Grid Its rows are not empty. A workbook has no delimiter.
 */

/**
 * @param {Row} header
 * @param {Row[]} rows
 * @param {Body} body
 * @returns {string[]} "" for a column with no name.
 */
function namesIn(header, rows, { width }) {
  const names = header.cells.map((cell) => String(cell).replace(/\s+/g, " "));
  // NumPy writes its header as a comment.
  if (names[0] === "#" && names.length === width + 1) names.shift();
  else if (!/^# of /i.test(names[0])) names[0] = names[0].replace(/^# /, "");
  const isShort = names.length === width - 1 && rows.some(({ cells }) => (cells[width - 1] ?? "") !== "");
  const hasRowNames =
    isShort &&
    rows.filter(({ cells }) => cells.length === width).length > rows.length / 2 &&
    new Set(rows.map(({ cells }) => cells[0])).size === rows.length &&
    rows.every(({ cells }) => !/^-?\d*\.\d+$/.test(String(cells[0])));
  return hasRowNames ? ["", ...names] : names;
}

/**
 * A short row is filled out with missing values, unless spaces part the cells: then any of them may be the gap.
 * @param {Row[]} rows
 * @param {number} width
 * @param {number} needed Cells after this many are empty in the header too.
 * @param {string | null} delimiter
 * @param {Reading} reading
 */
function dropRagged(rows, width, needed, delimiter, reading) {
  const isSpaced = delimiter?.startsWith(" ");
  /** @param {Row} row */
  const isShort = ({ cells }) => cells.length < needed;
  /** @param {Row} row */
  const isRagged = (row) =>
    (row.cells.length > width && row.cells.findLastIndex((cell) => cell !== "") >= width) ||
    (isShort(row) && (isSpaced || reading.dropRagged));
  const ragged = rows.filter(isRagged);
  if (ragged.length > 0 && (!reading.dropRagged || ragged.length === rows.length)) {
    const [{ number, cells }] = ragged;
    const cause = isSpaced
      ? "Put quotes around values that hold spaces, and write NA for a missing one"
      : `Put quotes around values that hold ${show(delimiter)}`;
    const options =
      ragged.length > rows.length / 2
        ? "set delimiter, or skipRows if the first row is a title"
        : "set dropRagged to drop such rows";
    throw new KernelscopeError(
      "ragged-rows",
      `Row ${number} has ${counted(cells.length, "cell")}, but the table has ${counted(width, "column")}. ${cause}; or ${options}.`,
    );
  }
  const uneven = (reading.dropRagged ? ragged : rows.filter(isShort)).map(({ number }) => number);
  if (uneven.length > 0 && reading.dropRagged) {
    reading.warn("ragged-rows", `Dropped ${rowsNamed(uneven)} for not having ${counted(width, "cell")}.`);
  } else if (uneven.length > 0) {
    reading.warn(
      "short-rows",
      `Fewer than ${counted(needed, "cell")} in ${rowsNamed(uneven)}: the last columns count as missing there. ` +
        "Check that no earlier cell is the one left out (option: dropRagged).",
    );
  }
  return ragged.length > 0 ? rows.filter((row) => !isRagged(row)) : rows;
}

/**
 * @param {Row[]} rows
 * @param {Reading} reading
 */
function reportEmptyRows(rows, { warn }) {
  const count = rows[rows.length - 1].number - rows[0].number + 1 - rows.length;
  if (count === 0) return;
  const first = rows[rows.findIndex((row, at) => rows[at + 1].number > row.number + 1)].number + 1;
  warn("empty-rows", `Dropped ${counted(count, "empty row")} inside the table, from row ${first} on.`);
}

/**
 * A header is beyond doubt when it has words, and only words, above the columns of numbers.
 * @param {Row} header
 * @param {Body} body
 */
function isDoubtful(header, body) {
  const { words, measures } = contrast(header, body);
  return words === 0 || measures.length > 0;
}

/**
 * @param {Grid} grid
 * @param {Reading} reading
 * @returns {RawTable}
 */
export function findTable({ rows: all, delimiter }, reading) {
  const { skipRows, skipFooter, warn } = reading;
  const below = skipRows === "auto" ? all : all.filter(({ number }) => number > skipRows);
  const rows = skipFooter === "auto" ? below : below.slice(0, Math.max(0, below.length - skipFooter));
  if (rows.length === 0)
    throw noData(
      skipRows === "auto" && skipFooter === "auto"
        ? undefined
        : "No rows are left after skipRows and skipFooter",
    );
  for (const { cells } of rows) checkShape(1, cells.length - 1);
  const body = describeBody(rows);
  const { start, hasHeader } = findStart(rows, body, reading);
  if (start > 0)
    warn("title-rows", `Skipped above the table: ${quoted(rows.slice(0, start))} (option: skipRows).`);
  const header = hasHeader ? rows[start] : null;
  if (!header && reading.header === "auto") {
    warn("no-header", `Row ${rows[start].number} was read as data, not as column names (option: header).`);
  } else if (header && reading.header === "auto" && !reading.trained && isDoubtful(header, body)) {
    warn("guessed-header", `Row ${header.number} was read as column names, not as data (option: header).`);
  }

  const { data, footer } = dropAsides(rows.slice(start + Number(hasHeader)), header, body, reading);
  if (data.length === 0)
    throw noData(`The file has column names, ${quoted([rows[start]])}, but no rows of data`);
  reportEmptyRows(rows.slice(start, rows.length - footer.length), reading);
  if (footer.length > 0)
    warn("footer-rows", `Skipped below the table: ${quoted(footer)} (option: skipFooter).`);

  const names = header && namesIn(header, data, body);
  const width = names?.length ?? body.width;
  const kept = dropRagged(data, width, names ? names.findLastIndex(Boolean) + 1 : width, delimiter, reading);
  checkShape(kept.length, width);
  return {
    delimiter,
    hasHeader,
    rowNumbers: kept.map(({ number }) => number),
    columns: Array.from({ length: width }, (_, j) => ({
      name: names?.[j] ?? "",
      cells: kept.map(({ cells }) => cells[j] ?? ""),
    })),
  };
}
