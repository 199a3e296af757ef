// What stands among and below the rows of a table but is no data: notes, totals, titles, repeats of the header.
import { show } from "../core/errors.js";
import { isOrangeTypesRow, isRolesRow, isTypesRow, isUnitsRow, numbersColumns } from "./descriptions.js";
import { contrast, filledIn, isComment, isRule, isSlight, isWord, recurring } from "./header.js";
import { rowsNamed, unreadable } from "./report.js";
import { folded, listed } from "./table.js";

/**
 * @import { Body } from "./header.js"
 * @import { Row } from "./layout.js"
 * @import { Reading } from "./read-table.js"
 */

const TOTAL =
  /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal|suma|mean|average|avg|median|合計|合计|итого)\s?:?$/i;
/** These may as well name a person or a state, so they need more evidence than a total. */
const STATISTIC =
  /^(?:s\.?d|s\.?e\.?m?|st(?:d|andard)?\.? ?(?:dev(?:iation)?|err(?:or)?)|std|var(?:iance)?|min(?:imum)?|max(?:imum)?|range|mode|count|n)\.?\s?:?$/i;
const NOTE = /^(?:sources?|notes?|quelle|fonte|fuente)\b|^[*©]|^[([]\d+ rows/i;
const LONGEST_FOOTER = 50;
const MOST_DESCRIPTIONS = 4;

/** @param {Row[]} rows */
export const quoted = (rows) =>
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
  /** @type {(at: number) => boolean} */
  const isTotal = (at) => {
    const row = rows[at];
    const j = row.cells.findIndex((cell) => cell !== "");
    const label = row.cells[j];
    const isStatistic =
      STATISTIC.test(String(label)) &&
      (body.measured.includes(j) || (at > Math.max(1, rows.length - LONGEST_FOOTER) && isTotal(at - 1)));
    // "Average" may be a grade: a total's label is the only one of its kind, with nothing but figures beside it.
    return (
      (isStatistic || TOTAL.test(String(label))) &&
      new Set(filledIn(row).filter(isWord)).size === 1 &&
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
    if (isSetOff || (at === start - 1 && (isNote(row) || isTotal(at)))) start = at;
    else if (!isSparse(row)) break;
  }
  return rows.length - start;
}

/**
 * @param {Row[]} rows Those under a header.
 * @param {Body} body
 * @returns {number} How many of the first rows describe the columns: units, types, roles, longer names.
 */
function descriptionLength(rows, body) {
  /** @param {Row} row */
  const isNew = (row) => recurring(row, body) <= filledIn(row).length / 2;
  const length = rows.findIndex((row, at) => {
    if (body.width > 1 && filledIn(row).every((cell) => /^[-–—]+$/.test(String(cell)))) return false;
    if (isRule(row) || numbersColumns(row, body.sample)) return false;
    const { words, measures } = contrast(row, body);
    if (measures.length > 0) return true;
    if (isUnitsRow(row) ? words > 0 : words > 1 && recurring(row, body) === 0) return false;
    const next = rows[at + 1];
    const describes =
      isTypesRow(row) ||
      (isRolesRow(row) && (at > 0 || filledIn(row).every((cell) => String(cell).length > 1))) ||
      (isOrangeTypesRow(row) && next && isRolesRow(next) && isNew(next));
    const isRepeated = next?.cells.every((cell, j) => cell === row.cells[j]);
    return !(describes && isNew(row) && !isRepeated && at < MOST_DESCRIPTIONS && body.width > 1);
  });
  return length < 0 ? rows.length : length;
}

/**
 * Cuts the rows at each repeat of the header.
 * @param {Row[]} rows
 * @param {Row | null} header
 * @param {Body} body
 */
function cutAtRepeats(rows, header, body) {
  const names = header ? filledIn(header).map((cell) => folded(String(cell))) : [];
  const nameSet = new Set(names);
  /** @type {Row[][]} */
  const sections = [[]];
  /** @type {number[]} */
  const repeats = [];
  for (const row of rows) {
    const lead = row.cells.find((cell) => cell !== "");
    const mayRepeat = typeof lead === "string" && nameSet.has(folded(lead));
    const cells = mayRepeat ? filledIn(row).map((cell) => folded(String(cell))) : [];
    const isRepeat =
      mayRepeat && cells.length === names.length && cells.every((cell, j) => cell === names[j]);
    if (isRepeat && header?.cells.some(isWord)) {
      repeats.push(row.number);
      sections.push([]);
    } else if (
      cells.length > 1 &&
      new Set(cells).size === nameSet.size &&
      cells.every((cell) => isWord(cell) && nameSet.has(cell)) &&
      body.measured.length > 0
    ) {
      throw unreadable(
        `Row ${row.number} repeats the header in another order, so the rows under it would be misread. ` +
          "Give both parts the same order of columns.",
      );
    } else sections[sections.length - 1].push(row);
  }
  return { sections, repeats };
}

/**
 * Whether a row among the data is a rule, a comment, or a title: words alone, where numbers belong or after a gap.
 * @param {Row} row
 * @param {boolean} isSetOff
 * @param {Body} body
 */
function isAside(row, isSetOff, body) {
  const { cells } = row;
  const { width, filled, measured } = body;
  // Nearly every row of data leaves here.
  if (cells.length === width && cells[1] !== "" && !/^(?:[#%/`=:+]|--|$)/.test(String(cells[0])))
    return false;
  if (isRule(row)) return true;
  const lead = cells.findIndex((cell) => cell !== "");
  if (filledIn(row).length === 1 && isWord(cells[lead])) {
    if (measured.includes(lead) && (width > 2 || isSetOff) && (filled > 1 || cells.length === 1)) return true;
    if (isSetOff && filled > 2 && recurring(row, body) === 0) return true;
  }
  return (
    isComment(row) &&
    (cells.length !== width || (measured.length > 0 && contrast(row, body).measures.length === 0))
  );
}

/**
 * @param {Row[]} rows Those under the header, if there is one.
 * @param {Row | null} header
 * @param {Body} body
 * @param {Reading} reading
 * @returns {{ data: Row[], footer: Row[] }}
 */
export function dropAsides(rows, header, body, { skipFooter, warn }) {
  const { sections, repeats } = cutAtRepeats(rows, header, body);
  const isDoubleSpaced = rows[1]?.number > rows[0]?.number + 1 && rows[2]?.number > rows[1].number + 1;
  /** @type {Row[][]} */
  const [data, notes, footer] = [[], [], []];
  for (const section of sections) {
    const isLast = section === sections.at(-1);
    let end = section.length;
    // The next section's title.
    while (
      !isLast &&
      end > 0 &&
      isSlight(section[end - 1], body) &&
      contrast(section[end - 1], body).measures.length === 0
    )
      end -= 1;
    if (skipFooter === "auto") end -= footerLength(section.slice(0, end), body);
    const start = header ? descriptionLength(section.slice(0, end), body) : 0;
    for (const [at, row] of section.entries()) {
      const isSetOff = !isDoubleSpaced && row.number > section[at - 1]?.number + 1;
      if (at >= end) (isLast ? footer : notes).push(row);
      else (at < start || isAside(row, isSetOff, body) ? notes : data).push(row);
    }
  }
  if (repeats.length > 0) warn("repeated-header", `Dropped a repeat of the header in ${rowsNamed(repeats)}.`);
  if (notes.length > 0) warn("not-data", `Dropped as not data: ${quoted(notes)}.`);
  return { data, footer };
}
