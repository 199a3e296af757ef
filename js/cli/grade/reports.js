// What marking writes: the table of marks, the summary of the class, and a student's feedback.
import { toCsv } from "../../tables/csv.js";
import { commonest } from "../../tables/table.js";

/** @import { Item, Row } from "./marks.js" */

const OWN_COLUMNS = ["file", "name", "account", "points", "possible", "note"];
/** A spreadsheet's cell holds 32,767 characters. */
const LONGEST_CELL = 32_000;

/** Without the dust of adding tenths. @param {{ points: number }[]} parts */
export const totalOf = (parts) => Number(parts.reduce((sum, { points }) => sum + points, 0).toFixed(9));

/**
 * @param {string[]} columns
 * @param {unknown[][]} rows
 */
function spreadsheet(columns, rows) {
  /** @param {unknown} cell */
  const fitted = (cell) =>
    typeof cell === "string" && cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL)}…` : cell;
  const csv = toCsv({ columns, rows: rows.map((row) => row.map(fitted)) });
  // Excel reads accents rightly only after a byte-order mark, which some scripts trip on.
  return /[^\p{ASCII}]/u.test(csv) ? `\ufeff${csv}` : csv;
}

/**
 * @param {Row[]} rows
 * @param {Item[]} items
 */
export const marksTable = (rows, items) =>
  spreadsheet(
    [...OWN_COLUMNS, ...items.map(({ id }) => (OWN_COLUMNS.includes(id) ? `item ${id}` : id))],
    rows.map(({ file, name, account, marks, notes, likenesses }) => [
      ...[file, name, account, totalOf(marks ?? []), totalOf(items), [...notes, ...likenesses].join(" ")],
      ...items.map(({ isText }, place) => (isText ? marks?.[place].answer : (marks?.[place].points ?? 0))),
    ]),
  );

/**
 * How the class did on each item that has points, the most missed first. Files that could not be marked are left out.
 * @param {Row[]} rows
 * @param {Item[]} items
 */
export function itemSummaries(rows, items) {
  const summaries = items.map((item, place) => {
    const marks = rows.flatMap(({ marks }) => marks?.[place] ?? []);
    const missed = marks.filter(({ points }) => points < item.points);
    /** @type {Map<string, number>} */
    const wrong = new Map();
    for (const { answer } of missed) if (answer) wrong.set(answer, (wrong.get(answer) ?? 0) + 1);
    const blank = missed.filter(({ isBlank }) => isBlank).length;
    const usual = wrong.size > 0 ? commonest([...wrong]) : "";
    return { ...item, right: marks.length - missed.length, missed: missed.length, blank, usual };
  });
  return summaries.filter(({ points }) => points > 0).sort((a, b) => b.missed - a.missed);
}

/** @param {ReturnType<typeof itemSummaries>} summaries */
export const summaryTable = (summaries) =>
  spreadsheet(
    ["item", "title", "right", "missed", "left blank", "commonest wrong answer"],
    summaries.map(({ id, title, right, missed, blank, usual }) => [id, title, right, missed, blank, usual]),
  );

/**
 * @param {Row} row
 * @param {Item[]} items
 */
export function feedbackText({ name, marks, notes }, items) {
  const sections = (marks ?? []).map(({ points, feedback }, place) => {
    const { title, points: possible, isText } = items[place];
    const score = isText ? "Kept for your teacher to read." : `${points} of ${possible}.`;
    return [title, ...[score, ...feedback].map((line) => `  ${line.replaceAll("\n", "\n  ")}`)];
  });
  const head = [`${name}: ${totalOf(marks ?? [])} of ${totalOf(items)}`, ...notes];
  return `${[head, ...sections].map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/**
 * A name for each row's feedback that any disk takes, and that is no other row's.
 * @param {Row[]} rows
 */
export const feedbackNames = (rows) =>
  rows.map(({ name }, place) => {
    const letters = [...name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim()].slice(0, 50).join("");
    const number = String(place + 1).padStart(String(rows.length).length, "0");
    return `${`${number} ${letters}`.trim()}.txt`;
  });
