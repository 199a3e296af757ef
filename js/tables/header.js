// Finds where a table starts, and whether it starts with a header, by how the top rows differ from the body.
import { KernelscopeError, show } from "../core/errors.js";
import { isFailedNumber, isMissingNumber, looksLikeDate, looksNumeric } from "./cells.js";
import { countsColumns, isTypesRow, isUnitsRow } from "./descriptions.js";
import { commonest, folded, nameFinder, tally } from "./table.js";

/**
 * @import { Cell } from "./cells.js"
 * @import { Row } from "./layout.js"
 * @import { Reading } from "./read-table.js"
 */

/**
 * @typedef {object} Body What the rows of data are like.
 * @property {Row[]} sample
 * @property {number} width The usual number of cells.
 * @property {number} filled The usual number that are not empty.
 * @property {number[]} measured The columns that hold numbers or dates.
 */

const TOP_ROWS = 100;
const SAMPLE_ROWS = 300;

/** @param {Cell} cell */
export const isMeasure = (cell) => looksNumeric(cell) || looksLikeDate(String(cell));

/**
 * @param {Cell} [cell]
 * @returns {cell is string}
 */
export const isWord = (cell = "") =>
  typeof cell === "string" && !isMissingNumber(cell) && !isFailedNumber(cell) && !isMeasure(cell);

/** @param {Row} row */
export const filledIn = ({ cells }) => cells.filter((cell) => cell !== "");

/** @param {Row} row */
export const isComment = ({ cells }) => /^(?:[#%]+(?:\s|\p{L}{2}|$)|\/\/|```)/u.test(String(cells[0]));

/** @param {Row} row */
export const isRule = (row) => filledIn(row).every((cell) => /^[-=:+| ]{3,}$/.test(String(cell)));

/**
 * @param {Row[]} rows Not empty.
 * @returns {Body}
 */
export function describeBody(rows) {
  const plain = rows.slice(0, SAMPLE_ROWS).filter((row) => !isComment(row) && !isRule(row));
  const top = plain.length > 0 ? plain : rows.slice(0, SAMPLE_ROWS);
  // Wide rows weigh more, so that a few notes cannot outvote a short table.
  const lengths = tally(top.map(({ cells }) => cells.length).reverse());
  const width = Number(
    commonest([...lengths].map(([length, count]) => [length, count * Math.min(Number(length), 3)])),
  );
  const fitting = top.filter(({ cells }) => cells.length === width);
  const full = fitting.filter((row) => filledIn(row).length > 1);
  const sample = full.length > 1 ? full.slice(1) : fitting.slice(Number(fitting.length > 1));
  const measured = Array.from({ length: width }, (_, j) => j).filter((j) => {
    const cells = sample.map(({ cells }) => cells[j]);
    const measures = cells.filter(isMeasure).length;
    return measures > 0 && measures >= cells.filter(isWord).length;
  });
  const counts = sample.map((row) => filledIn(row).length).sort((a, b) => a - b);
  return { sample, width, filled: counts[counts.length >> 1], measured };
}

/**
 * What a row holds in the columns of numbers.
 * @param {Row} row
 * @param {Body} body
 */
export function contrast({ cells }, { measured, width }) {
  // R leaves out the heading of its row names.
  const isShort = cells.length === width - 1 && cells.every((cell) => cell === "" || isWord(cell));
  const shift = Number(isShort) - Number(cells[0] === "#" && cells.length === width + 1);
  const under = measured.map((j) => cells[j - shift] ?? "");
  return { words: under.filter(isWord).length, measures: under.filter(isMeasure) };
}

/**
 * How many of a row's words recur in their columns, as labels do and names do not.
 * @param {Row} row
 * @param {Body} body
 */
export function recurring(row, { sample }) {
  const others = sample.filter(({ cells }) => cells.some((cell, j) => cell !== row.cells[j]));
  return row.cells.filter((cell, j) => isWord(cell) && others.some(({ cells }) => cells[j] === cell)).length;
}

/**
 * Whether a row's numbers are names: pandas' 0, 1, 2..., years, or wavelengths beside a word.
 * @param {Row} row
 * @param {Body} body
 */
function isNumberedHeader(row, body) {
  const columns = body.measured.filter((j) => looksNumeric(row.cells[j] ?? ""));
  const values = columns.map((j) => Number(row.cells[j]));
  const rises = values.length > 1 && values.every((value, at) => at === 0 || value > values[at - 1]);
  const others = body.sample.filter((other) => other !== row);
  if (!rises || others.length === 0 || recurring(row, body) > 0) return false;
  const below = others.map(({ cells }) => columns.map((j) => Number(cells[j])));
  const risingBelow = below.filter((list) => list.every((value, at) => at === 0 || value > list[at - 1]));
  /** @param {number} value */
  const isYear = (value) => Number.isInteger(value) && value >= 1800 && value <= 2100;
  if (values.every(isYear)) return !below.some((list) => list.every(isYear));
  const hasName = row.cells[0] === "" || contrast(row, body).words > 0;
  if (values.every((value, at) => value === at)) {
    const hasFractions = below.some((list) => list.some((value) => !Number.isInteger(value)));
    if (hasName || (values.length > 2 && hasFractions)) return true;
  }
  const step = values[1] - values[0];
  const isEven = values.every((value, at) => value === values[0] + at * step);
  return (
    risingBelow.length < below.length / 2 &&
    values.length >= (hasName ? 3 : 5) &&
    (isEven || values.length > 11)
  );
}

/**
 * @param {Row} row
 * @param {Body} body
 * @param {Reading} reading
 */
function isHeader(row, body, { trained }) {
  const { words, measures } = contrast(row, body);
  if (words > 0 && measures.length === 0)
    return words > 1 || recurring(row, body) === 0 || body.measured.length === 1;
  if (isNumberedHeader(row, body)) return true;
  const repeats = recurring(row, body);
  if (measures.length === 0) {
    // With no numbers to go by, names are distinct and unlike the labels under them.
    const names = filledIn(row);
    const areNames =
      new Set(names).size > 0.75 * names.length && names.filter(isWord).length > names.length / 2;
    return !trained && areNames && repeats <= (names.length - 1) / 4;
  }
  if (words < measures.length || repeats > 0) return false;
  if (words > measures.length) return true;
  throw new KernelscopeError(
    "ambiguous-header",
    `Row ${row.number} (${show(row.cells.join(", "))}) has both words and numbers above columns of numbers, so it ` +
      `could be names or data. Set header to true or false, or skipRows to ${row.number} if it is neither.`,
  );
}

/**
 * Whether a row is too slight to belong to the table: a title, an export's details, a comment.
 * @param {Row} row
 * @param {Body} body
 */
export function isSlight(row, body) {
  const filled = filledIn(row);
  // NumPy writes its header behind a "#", which spaces make a cell of its own.
  const width = row.cells.length - Number(row.cells[0] === "#" && row.cells.length > body.width);
  if (isRule(row) || (isComment(row) && width !== body.width)) return true;
  // A pandas Series has one name, beside its unnamed index.
  if (body.width === 2 && width === 2 && row.cells[0] === "") return false;
  if (filled.length === 1 && body.filled > 1) return isWord(filled[0]) || row.cells.length < body.width;
  return isWord(filled[0]) && filled.length < body.filled / 2 && recurring(row, body) === 0;
}

/**
 * Among the rows above the first row of data, the one that names the most columns.
 * @param {Row[]} top
 * @param {Body} body
 * @returns {number} Its index, or -1.
 */
function findNames(top, body) {
  /** @param {Row} row */
  const isAllNames = (row) => {
    const { words, measures } = contrast(row, body);
    return words > 0 && measures.length === 0 && !isSlight(row, body);
  };
  /** @param {Row} row */
  const isData = (row) =>
    row.cells.length >= body.width && !isSlight(row, body) && contrast(row, body).measures.length > 0;
  const first = top.findIndex(isAllNames);
  if (first < 0) return -1;
  // Export details can look like data, but there are few of them and an empty row or a narrower shape sets them off.
  const data = top.slice(0, first).filter(isData);
  const isSetOff =
    top[first].number > top[first - 1]?.number + 1 || data.every((row) => filledIn(row).length < body.filled);
  if (data.length > 0 && !(isSetOff && data.length <= 10)) return -1;

  const end = top.findIndex((row, at) => at > first && isData(row));
  const candidates = top.slice(first, end < 0 ? first + 1 : end).filter(isAllNames);
  /** @param {Row} row */
  const named = (row) =>
    Math.min(body.width, new Set(filledIn(row).filter((cell) => !/:$/.test(String(cell)))).size);
  /** @param {Row} row */
  const fits = (row) => row.cells.findLastIndex(Boolean) < body.width + Number(row.cells[0] === "#");
  const best = candidates.reduce((best, row) => {
    // Longer names may stand between the names and their units or types.
    const isUnder = row.number - best.number === candidates.indexOf(row) - candidates.indexOf(best);
    if (isUnitsRow(row) && isUnder && named(best) >= named(row)) return best;
    if (isTypesRow(row) && !isTypesRow(best) && isUnder && fits(best)) return best;
    if (fits(row) !== fits(best)) return fits(row) ? row : best;
    const followsOthers =
      row.number > best.number + 1 ||
      isComment(best) ||
      (best.isProse && !row.isProse && recurring(row, body) === 0) ||
      (body.width === 2 && body.measured.length === 2 && contrast(row, body).words === 2);
    return named(row) > named(best) || (named(row) === named(best) && followsOthers) ? row : best;
  });
  return top.indexOf(best);
}

/**
 * Whether a row holds the real names, under one that a program made up for a table that it took to have none.
 * @param {Row} above
 * @param {Row | undefined} row
 * @param {Body} body
 * @param {Reading} reading
 */
function isUnderMadeUpNames(above, row, body, reading) {
  if (!row || !countsColumns(above) || isUnitsRow(row) || isTypesRow(row) || isSlight(row, body))
    return false;
  const { words, measures } = contrast(row, body);
  if (body.measured.length > 0) return words > measures.length && recurring(row, body) === 0;
  return above.cells.some(looksNumeric) && body.sample.length > 10 && isHeader(row, body, reading);
}

/**
 * @param {Row[]} rows Not empty.
 * @param {Body} body
 * @param {Reading} reading
 * @returns {{ start: number, hasHeader: boolean }} `start` is the index of the table's first row.
 */
export function findStart(rows, body, reading) {
  const { header, skipRows, trained } = reading;
  const top = rows.slice(0, skipRows === "auto" ? TOP_ROWS : 1);
  if (trained && header !== false) {
    const known = new Set(trained.features.map(({ name }) => folded(name)));
    const start = top.findIndex(({ cells }) => {
      const find = nameFinder(cells.map(String));
      return [...known].filter((name) => find(name) >= 0).length > known.size / 2;
    });
    if (start >= 0) return { start, hasHeader: true };
  }
  let start = header === false ? -1 : findNames(top, body);
  if (start < 0)
    start = Math.max(
      0,
      top.findIndex((row) => !isSlight(row, body)),
    );
  if (header !== false && isUnderMadeUpNames(top[start], top[start + 1], body, reading))
    return { start: start + 1, hasHeader: true };
  return { start, hasHeader: header === "auto" ? isHeader(rows[start], body, reading) : header };
}
