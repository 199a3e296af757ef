// What a table is, and the small questions that every module asks of one.
import { counted, KernelscopeError, show, suggest } from "../core/errors.js";
import { parseNumber } from "./cells.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @import { Label } from "../core/labels.js"
 */

/**
 * @typedef {{ name: string, kind: "number", values: Float64Array }} NumberColumn NaN is missing.
 * @typedef {{ name: string, kind: "category" | "text", values: (string | null)[] }} StringColumn Null is missing.
 * @typedef {NumberColumn | StringColumn} Column
 *
 * @typedef {object} Table
 * @property {number} rowCount
 * @property {Column[]} columns
 * @property {number[]} [rowNumbers] Each row's number in the file, from 1, as a spreadsheet shows it.
 * @property {Warning[]} warnings
 */

/**
 * Gives a table its rows' numbers. They stay out of its JSON and of comparisons: one table is the same in any file.
 * @param {Table} table
 * @param {number[]} rowNumbers
 */
export const numbered = (table, rowNumbers) =>
  /** @type {Required<Table>} */ (Object.defineProperty(table, "rowNumbers", { value: rowNumbers }));

/**
 * A table that does not know its rows' numbers is taken to stand right under its header.
 * @param {Table} table
 */
export const rowNumbersOf = ({ rowCount, rowNumbers }) =>
  rowNumbers ?? Array.from({ length: rowCount }, (_, row) => row + 2);

/** The name of a column that labels the rows, as R and pandas write it with no heading. */
export const ROW_NAMES = "row names";

/** @param {number} index */
export const placeholderName = (index) => `column${index + 1}`;

/** @param {string} name */
export const isPlaceholder = (name) => /^column\d+$/.test(name);

/**
 * @param {unknown} value
 * @returns {value is null}
 */
export const isMissing = (value) => value === null || Number.isNaN(value);

/**
 * A name or a label without odd spacing or a final full stop.
 * @param {string} text
 */
export const tidied = (text) =>
  text
    .normalize("NFKC")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<=\p{L})\.$/u, "");

/**
 * The form in which two spellings of one name or label are equal, letter case aside.
 * @param {string} text
 */
export const folded = (text) => tidied(text).toLowerCase();

const LONGEST_LIST = 5;

/**
 * "a, b, c, d, e and 7 more".
 * @param {readonly (string | number)[]} phrases
 * @param {number} [total] How many there are, if only the first few are given.
 */
export function listed(phrases, total = phrases.length) {
  const shown = phrases.slice(0, LONGEST_LIST).map(String);
  if (total > shown.length) shown.push(`${(total - shown.length).toLocaleString("en-US")} more`);
  return new Intl.ListFormat("en-GB").format(shown);
}

/**
 * How often each value occurs, leaving out the missing ones.
 * @param {Iterable<Label | null>} values
 * @param {number} [most] Counting stops once there are more distinct values than this.
 */
export function tally(values, most = Infinity) {
  /** @type {Map<Label, number>} */
  const counts = new Map();
  for (const value of values) {
    if (isMissing(value)) continue;
    if (counts.set(value, (counts.get(value) ?? 0) + 1).size > most) break;
  }
  return counts;
}

/**
 * The distinct values in the order of a classifier's classes.
 * @param {Map<Label, number>} counts
 */
export const sortedLevels = (counts) => [...counts.keys()].sort((a, b) => (a < b ? -1 : 1));

/**
 * Strings are a category when they repeat, and otherwise text. Only the values decide, so a table keeps its kinds
 * in any format.
 * @param {string} name
 * @param {(string | null)[]} values
 * @returns {StringColumn}
 */
export function stringColumn(name, values) {
  const distinct = tally(values).size;
  const present = values.reduce((sum, value) => sum + Number(value !== null), 0);
  const isText = distinct > 20 ? distinct > present / 2 : distinct >= 8 && distinct === present;
  return { name, kind: isText ? "text" : "category", values };
}

/**
 * Looks names up as written, or else in any letter case.
 * @param {readonly string[]} names
 * @returns {(name: string) => number} The position, or -1.
 */
export function nameFinder(names) {
  const exact = new Map(names.map((name, index) => [name, index]));
  /** @type {Map<string, number>} */
  const loose = new Map();
  for (const [index, name] of names.entries()) loose.set(folded(name), loose.has(folded(name)) ? -1 : index);
  return (name) => exact.get(name) ?? loose.get(folded(name)) ?? -1;
}

/**
 * Finds the columns that a user refers to, by name or by position from 0.
 * @param {readonly string[]} names
 * @returns {(reference: string | number, option: string) => number}
 */
export function columnFinder(names) {
  const find = nameFinder(names);
  return (reference, option) => {
    const index = typeof reference === "number" ? reference : find(reference);
    if (index >= 0 && index < names.length) return index;
    const hint =
      typeof reference === "number"
        ? `Positions count from 0, and there ${names.length === 1 ? "is" : "are"} ${counted(names.length, "column")}.`
        : suggest(reference, names);
    throw new KernelscopeError("unknown-column", `${option}: there is no column ${show(reference)}. ${hint}`);
  };
}

/**
 * Looks labels up as written, in any letter case, or by value: a spreadsheet turns "01" into 1.
 * @param {readonly Label[]} levels
 * @returns {(label: Label) => number} The index, or -1.
 */
export function levelFinder(levels) {
  const byText = nameFinder(levels.map(String));
  /** @param {Label} label */
  const numberOf = (label) => (typeof label === "number" ? label : parseNumber(label, "."));
  /** @type {Map<number, number>} */
  const byValue = new Map();
  for (const [index, value] of levels.map(numberOf).entries()) {
    if (!Number.isNaN(value)) byValue.set(value, byValue.has(value) ? -1 : index);
  }
  return (label) => {
    const index = byText(String(label));
    const isOtherText = typeof label === typeof levels[0] && !/^\d+$/.test(String(label));
    return index >= 0 || isOtherText ? index : (byValue.get(numberOf(label)) ?? -1);
  };
}

/**
 * The value with the highest count; the first, in a tie.
 * @template T
 * @param {Iterable<[T, number]>} counts
 * @returns {T | undefined}
 */
export function commonest(counts) {
  /** @type {[T, number] | undefined} */
  let best;
  for (const entry of counts) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}
