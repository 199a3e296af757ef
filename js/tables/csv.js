import Papa from "papaparse";
import { isMissing } from "./table.js";

// A spreadsheet runs a cell that starts like this, unless the whole of it is a number, such as the label "-1".
const FORMULA = /^(?![+-](?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$)(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/**
 * CSV with a header and a final line end. A missing value is an empty cell; text that a spreadsheet would run as a
 * formula gets an apostrophe in front.
 * @param {{ columns: readonly string[], rows: readonly ArrayLike<unknown>[] }} table
 */
export function toCsv({ columns, rows }) {
  const lines = [columns, ...rows].map((row) => Array.from(row, (cell) => (isMissing(cell) ? "" : cell)));
  // Quoting whatever holds another separator keeps it one cell in a spreadsheet that splits on that.
  /** @param {unknown} cell */
  const quotes = (cell) =>
    typeof cell === "string" && (/[;\t]/.test(cell) || (cell === "" && columns.length === 1));
  return `${Papa.unparse(lines, { escapeFormulae: FORMULA, newline: "\n", quotes })}\n`;
}
