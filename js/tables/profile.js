// What a column looks like, and whether a model should be kept from seeing it.
import { looksLikeDate } from "./cells.js";
import { LIMITS } from "./limits.js";
import { isMissing, isPlaceholder, ROW_NAMES, tally } from "./table.js";

/**
 * @import { Label } from "../core/labels.js"
 * @import { Column } from "./table.js"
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

/** @param {Profile} profile */
const rarelyRepeats = ({ counts, present }) => counts.size > Math.min(LIMITS.levels, 0.8 * present);

/**
 * Whether the values run 0, 1, 2... or 1, 2, 3...
 * @param {Profile} profile
 */
const isCounter = ({ column }) =>
  column.kind === "number" &&
  column.values.length >= 10 &&
  (column.values[0] === 0 || column.values[0] === 1) &&
  column.values.every((value, row) => value === column.values[0] + row);

/**
 * Long whole numbers that seldom repeat and, unlike prices and counts, are not rounded.
 * @param {Profile} profile
 */
function isSerialNumber(profile) {
  const values = [...profile.counts.keys()].map(Number);
  return (
    profile.isWhole &&
    rarelyRepeats(profile) &&
    values.every((value) => value >= 1000) &&
    values.some((value) => value >= 100_000) &&
    values.filter((value) => value % 10 === 0).length < values.length / 2
  );
}

const ID_WORD =
  /^(?:id|ids|qid|uuid|guid|identifier|(?:user|customer|client|patient|passenger|row|sample)id)$/;
const ROW_WORD =
  /^(?:index|idx|key|row|rownames?|obs|case|instant|no|nr|sno|serial|(?:s|sl|sr|serial|row) no)$/;
const CLASS_WORD = /^(?:class|label|target|category|species|type)$/;
const NUMBERING_WORD = /^(?:number|num|no|nr|code|key)$/;

/**
 * @param {Profile} profile
 * @param {number} columnCount
 */
function isId(profile, columnCount) {
  const { column, words, position, isWhole } = profile;
  if (column.kind === "number" && !isWhole) return false;
  const last = words.at(-1) ?? "";
  if (CLASS_WORD.test(words[0] ?? "") && !rarelyRepeats(profile)) return false;
  if (ID_WORD.test(last) || ID_WORD.test(words[0] ?? "")) return true;
  if (ROW_WORD.test(words.join(" "))) return rarelyRepeats(profile);
  if (NUMBERING_WORD.test(last) && (isCounter(profile) || isSerialNumber(profile))) return true;
  if (position > 0) return false;
  // In a narrow table, 1, 2, 3... is as likely to be the x of a curve.
  return (isCounter(profile) && columnCount > 3) || (words.length === 0 && isSerialNumber(profile));
}

/**
 * @param {Profile} profile
 * @param {number} columnCount
 * @returns {Reason | null}
 */
export function reasonToLeaveOut(profile, columnCount) {
  const { column, counts, present } = profile;
  if (column.name === ROW_NAMES || /^Unnamed: 0(?:\.\d+)?$/.test(column.name)) return "row-names";
  if (present < column.values.length / 2) return "mostly-missing";
  if (counts.size < 2) return "constant";
  if (isId(profile, columnCount)) return "id";
  if (column.kind === "number") return null;
  const levels = [...counts.keys()].map(String);
  if (levels.length > 12 && levels.filter(looksLikeDate).length > 0.9 * levels.length) return "date";
  if (column.kind === "text") return "text";
  return levels.length > MOST_LEVELS ? "many-levels" : null;
}
