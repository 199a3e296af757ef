// Picks the table out of a grid of cells, leaving the titles, notes, totals and repeated headers around it.
import { counted, KernelscopeError, show } from "../core/errors.js";
import {
  contrast,
  describeBody,
  filledIn,
  findStart,
  isComment,
  isRule,
  isUnitsRow,
  isWord,
  recurring,
} from "./header.js";
import { checkShape } from "./limits.js";
import { noData, rowsNamed, unreadable } from "./report.js";
import { folded, listed } from "./table.js";

/**
 * @import { Cell } from "./cells.js"
 * @import { RawTable } from "./columns.js"
 * @import { Body } from "./header.js"
 * @import { Reading } from "./read-table.js"
 */

/**
 * @typedef {{ number: number, cells: Cell[], isProse?: boolean }} Row `number` counts from 1, empty rows included.
 * In prose a space follows every separator.
 * @typedef {{ rows: Row[], delimiter: string | null }} Grid Its rows are not empty. A workbook has no delimiter.
 */

const TOTAL =
  /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|suma|mean|average|avg|median|合計|合计|итого)\s?:?$/i;
const NOTE = /^(?:sources?|notes?|quelle|fonte|fuente)\b|^[*©]|^[([]\d+ rows/i;
const LONGEST_FOOTER = 50;

/** @param {Row[]} rows */
const quoted = (rows) =>
  listed(
    rows.slice(0, 5).map((row) => `row ${row.number} (${show(filledIn(row).join(" "))})`),
    rows.length,
  );

/**
 * @param {Row[]} rows
 * @param {Body} body
 * @returns {number} How many of the last rows are notes and totals.
 */
function footerLength(rows, body) {
  /** @param {Row} row */
  const isTotal = (row) => {
    const j = row.cells.findIndex((cell) => cell !== "");
    const label = row.cells[j];
    // "Average" may be a grade: a total's label is the only one of its kind, with nothing but figures beside it.
    return (
      TOTAL.test(String(label)) &&
      filledIn(row).filter(isWord).length === 1 &&
      body.measured.length > 0 &&
      !rows.some((other) => other !== row && other.cells[j] === label) &&
      (!/^(?:mean|av|median)/i.test(String(label)) || body.measured.includes(j) || rows.length > 10)
    );
  };
  /** @param {Row} row */
  const isSparse = (row) =>
    isWord(filledIn(row)[0]) && filledIn(row).length <= Math.max(1, (body.filled - 1) / 2) && body.filled > 1;
  /** @param {Row} row */
  const isNote = (row) => {
    const { words, measures } = contrast(row, body);
    if (isRule(row) || String(row.cells[0]).startsWith("```")) return true;
    if (NOTE.test(String(row.cells[0])) && (measures.length === 0 || row.cells.length !== body.width)) {
      if (body.measured.length > 0 || row.cells.length !== body.width) return true;
    }
    return (
      measures.length === 0 &&
      (words > 0
        ? isSparse(row) || row.cells.length !== body.width
        : isSparse(row) && filledIn(row).length === 1 && row.cells.length < body.width)
    );
  };
  let start = rows.length;
  for (let at = rows.length - 1; at > 0 && at >= rows.length - LONGEST_FOOTER; at--) {
    const row = rows[at];
    const isSetOff =
      isSparse(row) && row.number > rows[at - 1].number + 1 && rows[1].number === rows[0].number + 1;
    if (isSetOff || (at === start - 1 && (isNote(row) || isTotal(row)))) start = at;
    else if (!isSparse(row)) break;
  }
  return rows.length - start;
}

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
 * Drops what stands among the data but is none: repeats of the header, its units, rules and comments.
 * @param {Row[]} rows
 * @param {Row | null} header
 * @param {Body} body
 * @param {Reading} reading
 */
function dropInterruptions(rows, header, body, { warn }) {
  const names = header ? filledIn(header).map((cell) => folded(String(cell))) : [];
  const nameSet = new Set(names);
  /** @type {Row[][]} */
  const [kept, repeats, notes] = [[], [], []];
  /** @param {Row} row */
  const isUnderHeader = (row) => {
    if (!header || kept.length > 0) return false;
    if (body.width > 1 && filledIn(row).every((cell) => /^[-–—]+$/.test(String(cell)))) return true;
    const { words, measures } = contrast(row, body);
    return measures.length === 0 && (isUnitsRow(row) ? words > 0 : words > 1 && recurring(row, body) === 0);
  };
  /** @param {Row} row */
  const isAside = (row) =>
    isRule(row) ||
    (row.cells.length === 1 && body.width > 2 && body.measured.includes(0) && isWord(row.cells[0])) ||
    (isComment(row) &&
      (row.cells.length !== body.width || contrast(row, body).measures.length === 0) &&
      (body.measured.length > 0 || row.cells.length !== body.width));
  for (const row of rows) {
    const lead = row.cells.find((cell) => cell !== "");
    const mayRepeat = typeof lead === "string" && nameSet.has(folded(lead));
    const cells = mayRepeat ? filledIn(row).map((cell) => folded(String(cell))) : [];
    if (
      mayRepeat &&
      cells.length === names.length &&
      cells.every((cell, j) => cell === names[j]) &&
      header?.cells.some(isWord)
    )
      repeats.push(row);
    else if (
      cells.length > 1 &&
      new Set(cells).size === nameSet.size &&
      cells.every((cell) => isWord(cell) && nameSet.has(cell)) &&
      body.measured.length > 0
    ) {
      throw unreadable(
        `Row ${row.number} repeats the header in another order, so the rows under it would be misread. ` +
          "Give both parts the same order of columns.",
      );
    } else (isUnderHeader(row) || (isSuspect(row, body) && isAside(row)) ? notes : kept).push(row);
  }
  if (repeats.length > 0) {
    warn(
      "repeated-header",
      `Dropped a repeat of the header in ${rowsNamed(repeats.map(({ number }) => number))}.`,
    );
  }
  if (notes.length > 0) warn("not-data", `Dropped as not data: ${quoted(notes)}.`);
  return kept;
}

/**
 * A quick test that nearly every row of data fails.
 * @param {Row} row
 * @param {Body} body
 */
const isSuspect = ({ cells }, { width }) =>
  cells.length !== width || /^(?:[#%/`=:+]|--|$)/.test(String(cells[0]));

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

  const rest = rows.slice(start + Number(hasHeader));
  const footer = skipFooter === "auto" ? rest.splice(rest.length - footerLength(rest, body)) : [];
  const data = dropInterruptions(rest, header, body, reading);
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
