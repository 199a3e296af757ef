// Two stray quotes, such as ditto marks or inch marks, pair up into one valid cell that holds all that lies between
// them. Only its content gives it away: line for line, it is more rows of the table.
import { isMeasure, isWord } from "./header.js";
import { commonest, tally } from "./table.js";

/** @import { Row } from "./layout.js" */

const SAMPLE_ROWS = 300;

/**
 * The cells of one line, whose quotes may not pair up.
 * @param {string} line
 * @param {string} separator
 * @param {string} quote
 * @param {number} width
 */
function cellsOf(line, separator, quote, width) {
  const pieces = line.split(separator);
  /** @type {string[]} */
  const cells = [];
  for (let at = 0, spare = pieces.length - width; at < pieces.length; at++) {
    // Pieces beyond the table's width belong to cells that are rightly quoted.
    const opens = spare > 0 && pieces[at].length > 1 && pieces[at].startsWith(quote);
    const reach = opens ? pieces.slice(at, at + Math.min(spare, 20) + 1) : [];
    const more = Math.max(
      0,
      reach.findIndex((piece) => piece.endsWith(quote)),
    );
    cells.push(
      pieces
        .slice(at, at + more + 1)
        .join(separator)
        .trim(),
    );
    at += more;
    spare -= more;
  }
  return cells.map((cell) =>
    cell.length > 1 && cell.startsWith(quote) && cell.endsWith(quote) ? cell.slice(1, -1).trim() : cell,
  );
}

/**
 * A test of whether cells are like a row of the table: as many, no word under numbers, and something familiar.
 * @param {Row[]} rows
 * @param {string} quote
 */
function describeRows(rows, quote) {
  const top = rows.slice(0, SAMPLE_ROWS);
  const sound = top.filter(({ text }) => text === undefined);
  const width = Number(commonest(tally((sound.length > 0 ? sound : top).map(({ cells }) => cells.length))));
  const sample = top.filter(({ cells }) => cells.length === width).slice(1);
  const columns = Array.from({ length: width }, (_, j) => {
    const cells = sample.map(({ cells }) => String(cells[j])).filter((cell) => cell && !cell.includes("\n"));
    return {
      holdsMeasures: cells.filter(isMeasure).length > cells.filter(isWord).length,
      seen: new Set(cells),
    };
  });
  /** @param {string[]} cells */
  const isRow = (cells) =>
    cells.length === width &&
    columns.every(({ holdsMeasures }, j) => !holdsMeasures || !isWord(cells[j].replace(quote, ""))) &&
    columns.some(({ holdsMeasures, seen }, j) => (holdsMeasures ? isMeasure(cells[j]) : seen.has(cells[j])));
  return { width, isRow };
}

/**
 * Parts the rows that stray quotes have joined, and numbers the rows again.
 * @param {Row[]} rows Those in doubt carry their `text`.
 * @param {string} separator
 * @param {string} quote
 * @returns {{ rows: Row[], strays: number[], added: number }} `strays` are the rows with such a quote.
 */
export function partJoinedRows(rows, separator, quote) {
  if (rows.every(({ text }) => text === undefined)) return { rows, strays: [], added: 0 };
  const { width, isRow } = describeRows(rows, quote);
  /** @type {number[]} */
  const strays = [];
  let added = 0;
  /** @type {(row: Row) => Row | Row[]} */
  const part = ({ text, ...row }) => {
    const number = row.number + added;
    const lines = text?.replace(/\n$/, "").split("\n") ?? [];
    const found = lines
      .map((line, at) => ({ number: number + at, cells: cellsOf(line, separator, quote, width) }))
      .filter(({ cells }) => cells.some(Boolean));
    // The lines that hold the two quotes are whole rows, if the quotes are strays.
    const isSound =
      row.cells.length === width &&
      (lines.length === 1 || [found[0], found.at(-1)].some((line) => line?.cells.length !== width));
    const alike = found.filter(({ cells }) => isRow(cells)).length;
    if (isSound || alike <= found.length / 2 || (lines.length > 1 && alike < 2)) return { ...row, number };
    added += lines.length - 1;
    for (const line of found) if (line.cells.some((cell) => cell.includes(quote))) strays.push(line.number);
    return found;
  };
  return { rows: rows.flatMap(part), strays, added };
}
