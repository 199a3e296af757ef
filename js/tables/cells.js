// What the text of one cell means. A cell is a number only if the whole of it is one.

/**
 * @typedef {"." | ","} Decimal
 * @typedef {string | number} Cell Trimmed text, or a number that a workbook stored as one. "" is empty.
 */

const MISSING = new Set([
  ...[
    "",
    "?",
    "-",
    "--",
    "---",
    "–",
    "—",
    ".",
    "..",
    "...",
    "na",
    "n/a",
    "n.a.",
    "n.a",
    "<na>",
    "nan",
    "-nan",
  ],
  ...["null", "(null)", "\\n", "nat", "#n/a", "#na", "#nv", "#n/d", "#null!"],
]);

/** Among numbers these can only mean a gap. Among labels they may be an answer: "none" of the side effects. */
const MISSING_NUMBER = new Set(["none", "nil", "missing", "unknown", "undefined", "nd", "n.d.", "(blank)"]);

/** Zero-width spaces and direction marks come along with text copied from a page, and nobody can see them. */
export const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]+/g;

/** @param {string} cell */
export const isMissingMark = (cell) => cell.length <= 6 && MISSING.has(cell.toLowerCase());

/** @param {string} cell */
export const isMissingNumber = (cell) => isMissingMark(cell) || MISSING_NUMBER.has(cell.toLowerCase());

const PLAIN = {
  ".": /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/,
  ",": /^[+-]?(?:\d+(?:,\d*)?|,\d+)(?:[eE][+-]?\d+)?$/,
};

// Thousands in threes, or in the Indian twos.
const GROUPED = {
  ".": /^[+-]?[1-9](?:\d{0,2}([, '’\u00a0\u202f\u2009])\d{3}(?:\1\d{3})*|\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([. '’\u00a0\u202f\u2009])\d{3}(?:\1\d{3})*(?:,\d*)?$/,
};

const LONGEST_NUMBER = 400;

/**
 * @param {string} cell
 * @param {Decimal} decimal
 * @returns {number} NaN unless the cell is a finite number.
 */
export function parseNumber(cell, decimal) {
  if (cell.length > LONGEST_NUMBER) return NaN;
  let value = NaN;
  if (PLAIN[decimal].test(cell)) value = Number(decimal === "." ? cell : cell.replace(",", "."));
  else if (GROUPED[decimal].test(cell)) {
    value = Number(cell.replace(decimal === "." ? /[^\d.+-]/g : /[^\d,+-]/g, "").replace(",", "."));
  } else if (/^[−–０-９－]/.test(cell)) {
    value = parseNumber(cell.normalize("NFKC").replace(/[−–]/g, "-"), decimal);
  }
  // Adding 0 turns -0 into 0, which JSON can hold.
  return Number.isFinite(value) ? value + 0 : NaN;
}

const UNIT = /^([+−-]?)((?:R|US|[AC])?\p{Sc})?\s*([+−-]?[\d.,](?:.*[\d.,])?|\d)\s*(%|\p{Sc})?$/u;
/** Excel's Accounting format puts the sign outside the brackets. */
const DEBT = /^(\p{Sc}\s*)?\((.*)\)$/u;

/**
 * Takes off what a spreadsheet's number format adds: a currency sign, a per cent sign, or the brackets of a debt.
 * @param {string} cell
 * @returns {{ digits: string, unit: string }}
 */
export function splitUnit(cell) {
  const match = cell.length <= 40 && UNIT.exec(cell.replace(DEBT, "-$1$2"));
  if (!match || (match[2] && match[4])) return { digits: cell, unit: "" };
  return { digits: match[1] + match[3], unit: match[2] ?? match[4] ?? "" };
}

/**
 * Whether a cell is a number in any of the notations.
 * @param {Cell} cell
 */
export function looksNumeric(cell) {
  if (typeof cell === "number" || PLAIN["."].test(cell)) return true;
  const { digits } = splitUnit(cell);
  return !Number.isNaN(parseNumber(digits, ".")) || !Number.isNaN(parseNumber(digits, ","));
}

/** @param {string} cell */
export const looksLikeDate = (cell) =>
  /^(?:(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](?:\d\d?|\p{L}{3,9})[-/. ]\d{2,4})(?:$|[T ,]+\d)|\d\d?:\d\d(?:$|[: ]))/u.test(
    cell,
  );

/**
 * What a computation leaves where it has no finite answer. It does not argue that a column is text.
 * @param {string} cell
 */
export const isFailedNumber = (cell) => /^(?:[+-]?(?:inf|infinity|∞)|#[\p{L}/\d]+[!?]|#{3,})$/iu.test(cell);
