// Markdown finds its blocks before it reads their text, so it would cut a formula at a "|" in a table, or where a
// line starts as a list, a quotation or a heading does. These rules keep such formulas whole.
import { show } from "../../core/errors.js";
import { FORMULA } from "./formulas.js";

/**
 * @import { MarkdownIt, StateBlock, StateCore } from "markdown-it"
 * @import { Notes } from "./formulas.js"
 */

/** Escapes and code are matched too, so that their dollars are passed over. */
const SPANS = new RegExp(`\\\\.|${FORMULA.source}|(?<ticks>\`+).*?\\k<ticks>`, "gs");
const TABLE_RULE = /^[\s>]*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$/;
const BLOCK_START = /\n\s*(?:[-+*]\s|\d+[.)]\s|#+\s|>|[-=*_]+\s*\n)/;
/** Stands for "|" while the blocks are found. Unicode keeps it for such use. */
const BAR = "\ufdd0";

/** @param {string} row */
const cellsIn = (row) => row.replace(/^[\s>]*\|?|(?<!\\)\|\s*$/g, "").split(/(?<!\\)\|/).length;

/**
 * @param {string} row
 * @param {number} columns
 * @returns {string} With BAR for each "|" that is in a formula.
 */
function maskBars(row, columns) {
  /** @param {string} text */
  const mask = (text) => text.replace(SPANS, (span) => (span[0] === "$" ? span.replaceAll("|", BAR) : span));
  // In a row that fits as it is, such as "| Price ($) | Tax ($) |", each plain bar ends a cell.
  if (cellsIn(row) !== columns) return mask(row);
  return row
    .split(/(?<!\\)\|/)
    .map(mask)
    .join("|");
}

/** @param {StateCore} state */
function hideBars(state) {
  const { guessed } = /** @type {Notes} */ (state.env);
  const lines = state.src.split("\n");
  let columns = 0;
  for (const [i, line] of lines.entries()) {
    const next = lines[i + 1] ?? "";
    if (next.includes("|") && TABLE_RULE.test(next)) columns = cellsIn(next);
    else if (/^[\s>]*$/.test(line)) columns = 0;
    if (columns === 0) continue;
    lines[i] = maskBars(line, columns);
    if (cellsIn(lines[i]) !== cellsIn(line)) guessed.add(i);
  }
  state.src = lines.join("\n");
}

/** @param {StateCore} state */
function restoreBars({ src, tokens, env }) {
  const lines = src.split("\n");
  let columns = 0;
  for (const token of tokens) {
    token.content = token.content.replaceAll(BAR, "|");
    const [line = 0] = token.map ?? [];
    if (token.type === "table_open") columns = cellsIn(lines[line + 1]);
    if (token.type !== "tr_open" || cellsIn(lines[line]) <= columns) continue;
    const message = `The row has ${cellsIn(lines[line])} cells, and only the first ${columns} are shown. Outside a formula, write \\| for "|".`;
    /** @type {Notes} */ (env).doubts.push({ message, line });
  }
}

/** @param {string} tex What stands between two dollars, which may be those of prices. */
const looksLikeMaths = (tex) =>
  /^\$|\\[a-zA-Z]|[\^_]/.test(tex) || !/^[).,:]|\p{L}{3}|:\s*\n|\n\s*[-+*] \d+$/u.test(tex);

/**
 * Makes no block itself: it runs just before a paragraph is read, and marks the lines that must stay in it.
 * @param {StateBlock} state
 * @param {number} first
 * @param {number} limit
 */
function keepWrappedLines(state, first, limit) {
  const { guessed, doubts } = /** @type {Notes} */ (state.env);
  let end = first;
  while (end < limit && !state.isEmpty(end)) end++;
  const text = state.getLines(first, end, state.blkIndent, false);
  /** @param {number} position */
  const lineOf = (position) => first + text.slice(0, position).split("\n").length - 1;
  let read = 0;
  for (const { 0: span, index } of text.matchAll(SPANS)) {
    // A later block has its own turn.
    if (BLOCK_START.test(text.slice(read, index))) break;
    read = index + span.length;
    if (span[0] !== "$" || !BLOCK_START.test(span)) continue;
    const line = lineOf(index);
    if (!looksLikeMaths(span.slice(1, -1))) {
      const message = `${show(span)} is shown as text. If it is a formula, put it on one line. If not, write \\$ for "$".`;
      doubts.push({ message, line });
      break;
    }
    guessed.add(line);
    // To markdown-it, this indentation means that the line continues a paragraph.
    for (let i = lineOf(read); i > line; i--) state.sCount[i] = -1;
  }
  return false;
}

/** @param {MarkdownIt} markdown */
export function wholeFormulas(markdown) {
  markdown.core.ruler.before("block", "hide_bars", hideBars);
  markdown.core.ruler.after("block", "restore_bars", restoreBars);
  markdown.block.ruler.before("lheading", "wrapped_formulas", keepWrappedLines);
}
