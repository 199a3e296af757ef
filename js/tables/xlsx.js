// Workbooks, through read-excel-file. It unpacks and pads whatever it is given, so the sizes are checked first.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readExcelFile from "read-excel-file/universal";
import { KernelscopeError, show, suggest } from "../core/errors.js";
import { INVISIBLE } from "./cells.js";
import { filledIn } from "./header.js";
import { LIMITS, pastLimit } from "./limits.js";
import { unreadable } from "./report.js";
import { correctTimes, extentOf, fillMergedCells, tabsOf } from "./sheet-xml.js";
import { listed, nameFinder } from "./table.js";

/**
 * @import { Cell } from "./cells.js"
 * @import { Grid, Row } from "./layout.js"
 * @import { Reading } from "./read-table.js"
 * @typedef {{ name: string, isHidden: boolean, rows: Row[] }} Sheet
 */

const WORKBOOK = "xl/workbook.xml";
const RELATIONS = "xl/_rels/workbook.xml.rels";
const WORKSHEET = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet";
const EMPTY_SHEET = "<worksheet><sheetData/></worksheet>";
const OTHER_SHEET = /http:[\w./]{1,100}\/(?:chart|dialog|xl(?:Intl)?Macro)sheet(?=["'])/g;

/** A sheet with this many numbers is a table, however large the others are. */
const FEWEST_NUMBERS = 20;

/** @param {Uint8Array} bytes */
function unpack(bytes) {
  /** @type {string[]} */
  const names = [];
  let size = 0;
  /** @param {string} name */
  const isNeeded = (name) =>
    /^xl\/.*\.(?:xml|rels)$/.test(name) && !/calcChain|pivot|drawings|charts\//.test(name);
  unzipSync(bytes, {
    filter({ name, originalSize, size: packed }) {
      names.push(name);
      if (isNeeded(name)) size += Math.max(originalSize, packed);
      return false;
    },
  });
  if (!names.includes(WORKBOOK)) {
    throw unreadable(
      `This is a zip archive of ${listed(names.map(show))}, not an .xlsx workbook. Unpack it; or, if it is another ` +
        "kind of spreadsheet, save it as .xlsx or CSV.",
    );
  }
  if (size > LIMITS.unpackedBytes) {
    throw pastLimit(
      `The workbook unpacks to more than ${LIMITS.unpackedBytes / 1e6} MB, which is the limit`,
      "Save the sheet as CSV",
    );
  }
  return unzipSync(bytes, { filter: ({ name }) => isNeeded(name) });
}

/**
 * The workbook, checked and stored without compression, which the library then opens without starting workers.
 * @param {Record<string, Uint8Array>} unpacked
 */
function repack(unpacked) {
  const files = { ...unpacked };
  let cells = 0;
  for (const [name, content] of Object.entries(files)) {
    const xml = strFromU8(content);
    // The library knows no sheet that holds only a chart or a macro. An empty worksheet takes its place.
    if (name === RELATIONS) files[name] = strToU8(xml.replace(OTHER_SHEET, WORKSHEET));
    if (/^xl\/(?:chart|dialog|macro)sheets\//.test(name)) files[name] = strToU8(EMPTY_SHEET);
    if (name === WORKBOOK) files[name] = strToU8(xml.replace('date1904="true"', 'date1904="1"'));
    if (!xml.includes("sheetData")) continue;
    cells += extentOf(xml);
    if (cells > 2 * LIMITS.cells)
      throw pastLimit("The workbook's sheets have too many cells together", "Save the sheet as CSV");
    // The library blanks a cell such as #DIV/0!. As text, it is reported like any other that is not a number.
    if (xml.includes(' t="e"')) files[name] = strToU8(xml.replaceAll(' t="e"', ' t="str"'));
  }
  return zipSync(files, { level: 0 });
}

/**
 * @param {unknown} value
 * @returns {Cell}
 */
function cellOf(value) {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (value instanceof Date) return value.toJSON()?.replace(/(?:T00:00:00)?\.000Z$|Z$/, "") ?? "#NUM!";
  return String(value ?? "")
    .replace(INVISIBLE, "")
    .trim();
}

/** @param {Uint8Array} bytes */
async function sheetsOf(bytes) {
  try {
    const files = unpack(bytes);
    const sheets = await readExcelFile(/** @type {ArrayBuffer} */ (repack(files).buffer));
    /** @param {string} path */
    const textAt = (path) => (files[path] ? strFromU8(files[path]) : "");
    const tabs = tabsOf(textAt(WORKBOOK), textAt(RELATIONS));
    return sheets.map(({ sheet, data }, position) => {
      const xml = textAt(tabs[position].path);
      correctTimes(data, xml);
      fillMergedCells(data, xml);
      const rows = data
        .map((values, at) => ({ number: at + 1, cells: values.map(cellOf) }))
        .filter(({ cells }) => cells.some((cell) => cell !== ""));
      return { name: sheet, isHidden: tabs[position].isHidden, rows };
    });
  } catch (cause) {
    if (cause instanceof KernelscopeError) throw cause;
    throw new KernelscopeError(
      "unreadable-file",
      "The workbook is damaged, or is not .xlsx. Open it in a spreadsheet and save it again, as .xlsx or CSV.",
      { cause },
    );
  }
}

/**
 * The first sheet that is not a cover or a page of notes. A hidden one counts only if no table is in sight.
 * @param {Sheet[]} all
 */
function guessSheet(all) {
  const visible = all.filter(({ isHidden }) => !isHidden);
  /** @param {Row} row */
  const isWide = (row) => filledIn(row).length > 1;
  const sheets = visible.some(({ rows }) => rows.filter(isWide).length > 2) ? visible : all;
  const counts = sheets.map(({ rows }) => {
    let [numbers, words] = [0, 0];
    for (const { cells } of rows) {
      for (const cell of cells) {
        if (typeof cell === "number") numbers += 1;
        else if (cell !== "") words += 1;
      }
    }
    return { numbers, words, size: numbers + words / 4 };
  });
  const most = counts.reduce((largest, { size }) => Math.max(largest, size), 0);
  const first = counts.findIndex(
    ({ numbers, words, size }) => size >= most / 4 || (numbers >= FEWEST_NUMBERS && numbers > words),
  );
  return sheets[first];
}

/** @param {Sheet} sheet */
const titleOf = ({ name, isHidden }) => `${show(name)}${isHidden ? " (hidden)" : ""}`;

/**
 * @param {Uint8Array} bytes
 * @param {Reading} reading
 * @returns {Promise<Grid>}
 */
export async function readWorkbook(bytes, { sheet, warn }) {
  const sheets = await sheetsOf(bytes);
  const names = sheets.map(({ name }) => name);
  if (sheet !== null) {
    const chosen = sheets[typeof sheet === "number" ? sheet - 1 : nameFinder(names)(sheet)];
    if (chosen) return { rows: chosen.rows, delimiter: null };
    throw new KernelscopeError(
      "unknown-sheet",
      `The workbook has no sheet ${show(sheet)}. ${suggest(String(sheet), names)}`,
    );
  }
  const guessed = guessSheet(sheets);
  const others = sheets.filter((other) => other !== guessed && other.rows.length > 0).map(titleOf);
  if (others.length > 0)
    warn("guessed-sheet", `Read the sheet ${titleOf(guessed)}, and not ${listed(others)} (option: sheet).`);
  return { rows: guessed?.rows ?? [], delimiter: null };
}
