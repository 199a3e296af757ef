// What read-excel-file leaves out or gets slightly wrong, taken from a workbook's XML.
import { checkShape, LIMITS, pastLimit } from "./limits.js";

/**
 * @typedef {unknown[][]} Values A sheet's cells, by row and column from 0. Null is empty.
 */

const DAY = 86_400_000;

/** "A" is 0. @param {string} letters */
const columnOf = (letters) =>
  [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1;

/**
 * The attributes of each element of one name, without their namespaces.
 * @param {string} xml
 * @param {string} name
 * @returns {Record<string, string>[]}
 */
const elementsIn = (xml, name) =>
  Array.from(
    xml.matchAll(new RegExp(`<(?:\\w+:)?${name}\\s(?:"[^"<]*"|'[^'<]*'|[^<>"']){0,2000}>`, "g")),
    ([tag]) =>
      Object.fromEntries(
        Array.from(tag.matchAll(/(\w{1,20})=(["'])(.*?)\2/g), ([, key, , value]) => [key, value]),
      ),
  );

/**
 * The workbook's tabs in order, each with the path of its XML.
 * @param {string} workbook
 * @param {string} relations
 */
export function tabsOf(workbook, relations) {
  const targets = new Map(elementsIn(relations, "Relationship").map(({ Id, Target }) => [Id, Target]));
  return elementsIn(workbook, "sheet").map(({ id, state = "visible" }) => {
    const target = targets.get(id) ?? "";
    return { path: target.startsWith("/") ? target.slice(1) : `xl/${target}`, isHidden: state !== "visible" };
  });
}

/**
 * How far a sheet's values reach. One stray cell far from the rest would be padded into billions.
 * @param {string} xml
 */
export function extentOf(xml) {
  let [rows, columns] = [0, 0];
  const tag = /<(?:\w+:)?(c|row)\s(?:[^<>]{0,200}?\s)?r=["']([^"']{0,40})[^<>]{0,400}>?/g;
  for (const [text, name, address] of xml.matchAll(tag)) {
    const [, letters, digits] = /^([A-Z]*)(\d+)$/.exec(address) ?? [];
    // The library would make a number of anything, such as 1e9, and pad the sheet to reach it.
    if (!digits) throw new SyntaxError(`${address} is not the address of a cell or a row.`);
    if (name === "row" && Number(digits) > LIMITS.lines) checkShape(Number(digits), 1);
    if (name === "row" || text.endsWith("/>")) continue;
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, columnOf(letters) + 1);
    checkShape(rows - 1, columns);
  }
  return rows * columns;
}

/**
 * A time is stored as a fraction of a day, which the library rounds down: 08:20 may come out a millisecond early.
 * This rounds it to the nearest, and writes a time that has no date as text.
 * @param {Values} values
 * @param {string} xml
 */
export function correctTimes(values, xml) {
  if (!values.some((row) => row.some((value) => value instanceof Date))) return;
  const cell =
    /<(?:\w+:)?c\s(?:[^<>]{0,200}?\s)?r=["']([A-Z]+)(\d+)["'][^<>]{0,400}(?<!\/)>\s*(?:<(?:\w+:)?f\b[^<]*(?:<\/(?:\w+:)?f>)?\s*)?<(?:\w+:)?v>([\d.Ee+-]+)</g;
  for (const [, letters, digits, stored] of xml.matchAll(cell)) {
    const [row, column, days] = [values[Number(digits) - 1], columnOf(letters), Number(stored)];
    const date = row?.[column];
    if (!(date instanceof Date) || !(days >= 0)) continue;
    const isEarly = (date.getTime() - Math.round((days % 1) * DAY)) % DAY !== 0;
    const time = new Date(date.getTime() + Number(isEarly));
    row[column] =
      days < 1
        ? time
            .toJSON()
            .slice(11)
            .replace(/(?:\.000)?Z$/, "")
        : time;
  }
}

/**
 * A merged cell keeps its value at its top left. This gives it to the other rows that it spans, and to the other
 * columns that have values of their own above it. A title, or a heading over several columns, stays one cell.
 * @param {Values} values
 * @param {string} xml
 */
export function fillMergedCells(values, xml) {
  const ranges = elementsIn(xml, "mergeCell");
  if (ranges.length === 0) return;
  const filled = values.map((row) => row.filter((value) => value !== null).length);
  const firstFilled = (values[0] ?? []).map((_, j) => values.findIndex((row) => row[j] !== null));
  let budget = 2 * LIMITS.cells;
  for (const { ref } of ranges) {
    const corners = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/.exec(ref);
    if (!corners) continue;
    const [left, top] = [columnOf(corners[1]), Number(corners[2]) - 1];
    const value = values[top]?.[left] ?? null;
    if (value === null) continue;
    const right = Math.min(columnOf(corners[3]), firstFilled.length - 1);
    const bottom = Math.min(Number(corners[4]), values.length) - 1;
    budget -= Math.max(0, bottom - top + 1) * Math.max(1, right - left + 1);
    if (budget < 0) throw pastLimit("The workbook's merged cells overlap", "Save the sheet as CSV");
    for (let i = top; i <= bottom; i++) {
      if (filled[i] <= Number(i === top)) continue;
      for (let j = left; j <= right; j++) {
        if (j === left || (firstFilled[j] >= 0 && firstFilled[j] < top)) values[i][j] ??= value;
      }
    }
  }
}
