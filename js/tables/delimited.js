// Splits text into rows of cells with Papa Parse. The separator is chosen here, because Papa Parse's own guess
// knows nothing of spaces or decimal commas.
import Papa from "papaparse";
import { KernelscopeError, show } from "../core/errors.js";
import { looksNumeric } from "./cells.js";
import { checkShape, LIMITS } from "./limits.js";
import { rowsNamed, unreadable } from "./report.js";
import { partJoinedRows } from "./stray-quotes.js";
import { commonest, tally } from "./table.js";

/**
 * @import { Grid } from "./layout.js"
 * @import { Reading } from "./read-table.js"
 * @typedef {{ quoteChar: string, escapeChar: string }} Quoting
 */

/** In the order that settles a tie. */
const DELIMITERS = new Map([
  ["\t", "tabs"],
  [";", "semicolons"],
  [",", "commas"],
  ["|", "bars"],
  [" ", "spaces"],
  ["  ", "runs of two or more spaces"],
]);

const STANDARD = { quoteChar: '"', escapeChar: '"' };
const BACKSLASHED = { quoteChar: '"', escapeChar: "\\" };
const SINGLE = { quoteChar: "'", escapeChar: "'" };
const NO_QUOTES = { quoteChar: "\0", escapeChar: "\0" };

const WRAPPED_LINE = /^"([^"\n]*(?:""[^"\n]*)*)"[,;]*$/gm;
const GAP = "\x1f";
const SAMPLE_LINES = 200;
const SAMPLE_LENGTH = 100_000;

/** @param {string} delimiter */
const separatorFor = (delimiter) => (delimiter.startsWith(" ") ? GAP : delimiter);

/**
 * Papa Parse takes a fixed separator, with a quote right after it. This brings runs of spaces to that form.
 * @param {string} text
 * @param {string} delimiter
 * @param {Quoting} quoting
 */
function regularize(text, delimiter, { quoteChar: quote }) {
  const quoted = `${quote}(?:[^${quote}\\\\]|\\\\.){0,1000}${quote}`;
  if (!delimiter.startsWith(" ")) {
    if (!text.includes(`${delimiter} ${quote}`) && !text.includes(`  ${quote}`)) return text;
    const padding = new RegExp(
      `${quoted}|(?<![^\\n\\u{${delimiter.charCodeAt(0).toString(16)}}]) +(?=${quote})`,
      "gu",
    );
    return text.replace(padding, (match) => (match.startsWith(" ") ? "" : match));
  }
  const gap = delimiter === " " ? "\\s+" : "\\s{2,}|\\t";
  const gaps = new RegExp(gap, "g");
  const gapsOrQuotes = new RegExp(`(?<!\\S)${quoted}|${gap}`, "g");
  /** @param {string} line */
  const mark = (line) =>
    line.includes(quote)
      ? line.replace(gapsOrQuotes, (match) => (match.startsWith(quote) ? match : GAP))
      : line.replace(gaps, GAP);
  return text
    .split("\n")
    .map((line) => mark(line.trim()))
    .join("\n");
}

/**
 * @param {string} text
 * @param {string} delimiter
 * @param {Quoting} quoting
 * @param {(cells: number) => void} [check] Told the number of cells so far.
 * @returns {Grid & { badQuote: number | null }} It stops at the first row whose quotes do not pair.
 */
function split(text, delimiter, quoting, check) {
  /** @type {Grid & { badQuote: number | null }} */
  const grid = { rows: [], delimiter, badQuote: null };
  let number = 0;
  let total = 0;
  let end = 0;
  const regular = regularize(text, delimiter, quoting);
  const separator = separatorFor(delimiter);
  Papa.parse(regular, {
    ...quoting,
    delimiter: separator,
    newline: "\n",
    step({ data, errors, meta }, parser) {
      const cells = /** @type {string[]} */ (data);
      const start = end;
      end = meta.cursor;
      number += 1;
      if (errors.length > 0) {
        grid.badQuote = number;
        return parser.abort();
      }
      const isProse = cells.length > 1 && cells.every((cell, j) => j === 0 || cell[0] === " ");
      const mayBeJoined = cells.some((cell) => cell[0] === separator || cell.includes("\n"));
      for (let j = 0; j < cells.length; j++) {
        cells[j] = (quoting === NO_QUOTES ? cells[j].replace(/^\s*"([^"]*)"\s*$/, "$1") : cells[j]).trim();
      }
      if (!cells.some(Boolean)) return;
      grid.rows.push({ number, cells, isProse, text: mayBeJoined ? regular.slice(start, end) : undefined });
      total += cells.length;
      check?.(total);
    },
  });
  return grid;
}

/**
 * Whether a cell seems to be several that a better separator would part.
 * @param {string} cell
 */
const seemsJoined = (cell) =>
  /^[,;|]|[,;|]$/.test(cell) ||
  (!looksNumeric(cell) &&
    /[\t;|]|,(?! )|"\s+"|(?:^|\s)[-+]?\d[\d.]*,?\s+[-+]?\.?\d/.test(cell.slice(0, 200)));

/**
 * The share of rows that have the usual number of cells, times the share of cells that seem whole.
 * @param {string} sample
 * @param {string} delimiter
 * @param {Quoting} quoting
 */
function fitOf(sample, delimiter, quoting) {
  const rows = split(sample, delimiter, quoting).rows.map(({ cells }) => cells.map(String));
  const table = rows.slice(
    Math.max(
      0,
      rows.findIndex((cells) => cells.length > 1),
    ),
  );
  const parted = table.filter((cells) => cells.length > 1);
  if (parted.length === 0 || (parted.length <= table.length / 2 && parted.length < 3)) return 0;
  const widths = [parted.map((cells) => cells.length), parted.map((cells) => cells.findLastIndex(Boolean))];
  const alike = Math.max(...widths.flatMap((list) => [...tally(list).values()]));
  if (alike < table.length / 5) return 0;
  const cells = parted.flat().filter(Boolean);
  // Words of a sentence line up now and then; cells parted by a mark need not, to be believed.
  const evenness = (delimiter.startsWith(" ") ? alike : (alike + parted.length) / 2) / rows.length;
  return evenness * (1 - (0.9 * cells.filter(seemsJoined).length) / cells.length);
}

/**
 * A tab is a gap for spaces too. So where most lines have tabs, those alone choose between the two, and the words of
 * a title or a note have no say.
 * @param {string} sample
 * @param {string} spaces
 * @param {Quoting} quoting
 */
function tabsOrSpaces(sample, spaces, quoting) {
  const lines = sample.split("\n");
  const tabbed = lines.filter((line) => line.includes("\t"));
  if (tabbed.length <= lines.length / 2) return spaces;
  const table = tabbed.join("\n");
  return fitOf(table, "\t", quoting) > fitOf(table, spaces, quoting) ? "\t" : spaces;
}

/**
 * The first lines that are not blank or comments.
 * @param {string} text
 */
function sampleOf(text) {
  const start = Math.max(0, text.search(/\S/));
  const end = text.indexOf("\n", start + SAMPLE_LENGTH);
  const lines = text.slice(text.lastIndexOf("\n", start) + 1, end < 0 ? undefined : end).split("\n");
  const kept = lines.filter((line) => /\S/.test(line) && !/^(?:[#%] |```)/.test(line));
  return (kept.length > 0 ? kept : lines).slice(0, SAMPLE_LINES).join("\n");
}

/**
 * @param {string} sample
 * @param {Quoting} quoting
 * @param {Reading} reading
 */
function guessDelimiter(sample, quoting, { decimal, header, warn }) {
  const candidates = [...DELIMITERS.keys()];
  const fits = candidates.map((delimiter) => {
    // A quote that does not pair ends the sample early, so the reading without quotes has a say too.
    const isCut = (split(sample, delimiter, quoting).badQuote ?? Infinity) < sample.split("\n").length / 2;
    return isCut ? 0.95 * fitOf(sample, delimiter, NO_QUOTES) : fitOf(sample, delimiter, quoting);
  });
  const best = Math.max(...fits);
  if (best === 0) return GAP;
  const fittest = candidates[fits.indexOf(best)];
  const delimiter = fittest.startsWith(" ") ? tabsOrSpaces(sample, fittest, quoting) : fittest;
  const [first, ...rest] = sample.split("\n");
  if (delimiter === "," && rest.length > 0 && rest.every((line) => /^\s*[+-]?\d+(?:,\d+)?\s*$/.test(line))) {
    if (decimal === ",") return GAP;
    if (decimal === "auto" && header !== false && !first.includes(",") && !looksNumeric(first)) {
      throw new KernelscopeError(
        "ambiguous-delimiter",
        `Under ${show(first)}, a row such as ${show(rest.find((line) => line.includes(",")))} could be one number ` +
          'or two. Set decimal to "," for one, or delimiter to "," for two.',
      );
    }
  }
  if (delimiter !== ",") {
    warn(
      "guessed-delimiter",
      `Cells were taken to be separated by ${DELIMITERS.get(delimiter)} (option: delimiter).`,
    );
  }
  return delimiter;
}

/** @param {string} text */
const unwrap = (text) => text.replace(WRAPPED_LINE, (_, inside) => inside.replaceAll('""', '"'));

/**
 * A spreadsheet that opened a file with the wrong separator holds each row in one cell, and saves it in quotes.
 * @param {string} sample
 */
function hasWrappedRows(sample) {
  const wrapped = sample.match(WRAPPED_LINE) ?? [];
  if (wrapped.length < Math.max(2, sample.split("\n").length / 5)) return false;
  return [",", ";", "\t"].some((delimiter) => {
    const [inside, all] = [wrapped.join("\n"), sample].map(
      (text) => split(unwrap(text), delimiter, STANDARD).rows,
    );
    const width = all[0]?.cells.length;
    return (
      width > 1 &&
      inside.every(({ cells }) => cells.length === width) &&
      inside.some(({ cells }) => cells.some(looksNumeric) && !looksNumeric(cells.join(delimiter)))
    );
  });
}

/**
 * Refuses a table that is far too large before any of it is split.
 * @param {string} text
 * @param {Grid} sample
 */
function checkSizeAhead(text, { rows }) {
  if (rows.some(({ cells }) => cells.some((cell) => String(cell).includes("\n")))) return;
  const width = Number(commonest(tally(rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1))) ?? 0);
  const filledLine = /[^\s,;|"].*/g;
  for (let count = -SAMPLE_LINES; filledLine.test(text); count++) checkShape(count, width);
}

/** @param {number} cells */
const checkCells = (cells) => checkShape(Math.floor(cells / 2 / LIMITS.columns), LIMITS.columns);

/**
 * @param {string} whole With "\n" for every line end.
 * @param {Reading} reading
 * @returns {Grid}
 */
export function readDelimited(whole, reading) {
  // Excel's own hint. Its line is blanked, so that the rows keep their numbers.
  const hint = /^"?sep=([^"'\n])"?[,;\t]* *(?=\n)/i.exec(whole);
  const text = whole.slice(hint?.[0].length);
  const skipped = reading.skipRows === "auto" ? 0 : reading.skipRows;
  const above = text.split("\n", skipped).reduce((length, line) => length + line.length + 1, 0);
  let body = "\n".repeat(Math.min(skipped, above)) + text.slice(above);
  if (reading.delimiter === "auto" && hasWrappedRows(sampleOf(body))) {
    body = unwrap(body);
    reading.warn("quoted-rows", "Whole rows stood in quotes, which were taken off (option: delimiter).");
  }
  const sample = sampleOf(body);
  const isSingle = !sample.includes('"') && /(?:^|[,;\t ])'[^'\n]*'(?:$|[,;\t])/m.test(sample);
  const usual = isSingle ? SINGLE : STANDARD;
  const delimiter =
    reading.delimiter === "auto" ? (hint?.[1] ?? guessDelimiter(sample, usual, reading)) : reading.delimiter;
  checkSizeAhead(body, split(sample, delimiter, usual));

  const grid = split(body, delimiter, usual, checkCells);
  const { rows, strays, added } = partJoinedRows(grid.rows, separatorFor(delimiter), usual.quoteChar);
  if (grid.badQuote === null) {
    if (strays.length > 0) {
      reading.warn(
        "stray-quote",
        `The quotes in ${rowsNamed(strays)} were read as ordinary characters, since what stands between them is ` +
          'more of the table. If one means "the same as above", write the value out.',
      );
    }
    return { rows, delimiter };
  }
  const badQuote = grid.badQuote + added;
  if (body.includes('\\"')) {
    const escaped = split(body, delimiter, BACKSLASHED, checkCells);
    if (escaped.badQuote === null) return escaped;
  }
  const plain = split(body, delimiter, NO_QUOTES, checkCells);
  const problem = `The quotes in row ${badQuote} do not pair up`;
  const later = plain.rows.filter(({ number }) => number >= Math.min(badQuote, SAMPLE_LINES / 10));
  const wereNeeded = rows.some(({ cells }, at) => cells.length !== plain.rows[at]?.cells.length);
  if (!reading.dropRagged && (wereNeeded || tally(later.map(({ cells }) => cells.length)).size > 1)) {
    throw unreadable(`${problem}. Close the quote, and write a quote inside a quoted cell twice ("").`);
  }
  reading.warn("stray-quote", `${problem}, so quotes were read as ordinary characters.`);
  return plain;
}
