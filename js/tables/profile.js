// What a column looks like, and whether a model should be kept from seeing it.
import { looksLikeDate } from "./cells.js";
import { isIdentifier } from "./identifiers.js";
import { LIMITS } from "./limits.js";
import { isMissing, isPlaceholder, ROW_NAMES, tally } from "./table.js";

/**
 * @import { Label } from "../core/labels.js"
 * @import { Column, Table } from "./table.js"
 */

/**
 * @typedef {object} Profile
 * @property {Column} column
 * @property {number} position
 * @property {string[]} words Its name, in lower-case words. None if the file gave it no name.
 * @property {number} present How many values are not missing.
 * @property {Map<Label, number>} counts Complete up to `LIMITS.levels` distinct values.
 * @property {boolean} isWhole Whether it holds whole numbers only.
 */

/** Why a column is left out; each finishes "It ...". */
export const REASONS = {
  "row-names": "names the rows",
  id: "is an identifier",
  date: "holds dates or times",
  text: "is free text",
  "many-levels": "has too many different labels",
  constant: "has the same value in every row",
  "mostly-missing": "is missing in most rows",
  chosen: "was not chosen",
};

/** @typedef {keyof typeof REASONS} Reason */

const MOST_LEVELS = 100;

/** @param {string} text */
export const wordsOf = (text) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * @param {Column} column
 * @param {number} position
 * @returns {Profile}
 */
export function profileOf(column, position) {
  let present = 0;
  for (const value of column.values) present += Number(!isMissing(value));
  return {
    column,
    position,
    words: isPlaceholder(column.name) ? [] : wordsOf(column.name),
    present,
    counts: tally(column.values, LIMITS.levels),
    isWhole: column.kind === "number" && column.values.every((value) => !(Math.abs(value % 1) > 0)),
  };
}

/** @param {Column} column */
const namesRows = ({ name }) => name === ROW_NAMES || /^Unnamed: 0(?:\.\d+)?$/.test(name);

/**
 * The names of the columns by which a person would find a row again: row names, identifiers, and names.
 * @param {Pick<Table, "columns">} table
 */
export const identifyingColumns = ({ columns }) =>
  columns
    .filter((column, position) => {
      const profile = profileOf(column, position);
      const isName = column.kind === "text" && /name$/.test(profile.words.at(-1) ?? "");
      return namesRows(column) || isName || isIdentifier(profile, columns.length);
    })
    .map(({ name }) => name);

/**
 * @param {Profile} profile
 * @param {number} columnCount
 * @returns {Reason | null}
 */
export function reasonToLeaveOut(profile, columnCount) {
  const { column, counts, present } = profile;
  if (namesRows(column)) return "row-names";
  if (present < column.values.length / 2) return "mostly-missing";
  if (counts.size < 2) return "constant";
  if (isIdentifier(profile, columnCount)) return "id";
  if (column.kind === "number") return null;
  const levels = [...counts.keys()].map(String);
  if (levels.length > 12 && levels.filter(looksLikeDate).length > 0.9 * levels.length) return "date";
  if (column.kind === "text") return "text";
  return levels.length > MOST_LEVELS ? "many-levels" : null;
}
