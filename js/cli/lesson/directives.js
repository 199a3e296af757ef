// Blocks between lines of colons, as MyST and Quarto write them: ":::{question} Title" or "::: {.question #label}".
// Each line is a token of its own, so a block within a block needs no longer line.

/**
 * @import { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it"
 *
 * @typedef {object} Directive The `meta` of a "directive_open".
 * @property {string} name
 * @property {string} title
 * @property {{ key: string, value: string, line: number }[]} settings
 */

const CLOSING = /^:{3,}\s*$/;
const OPENING = /^:{3,}\s*(?:\{\s*\.?([\w-]+)([^}]*)\}|([\w-]+))\s*(.*)$/;
/** A lesson with none of these has no blocks: its lines of colons are text, as they are in CommonMark. */
const IN_USE = /^[ \t>]*:{3,}[ \t]*\{?[ \t]*\.?(?:question|task|hint|solution)\b/im;
const SETTING = /^:([\w-]+):(?:\s+(.*))?$/;
const ATTRIBUTE = /#(\S+)|([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))|(\S+)/g;

/**
 * Pandoc's, as in `#label points=2`.
 * @param {string} text
 * @param {number} line
 * @returns {Directive["settings"]}
 */
const attributesIn = (text, line) =>
  [...text.matchAll(ATTRIBUTE)].map(([, label, key, double, single, bare, stray]) => ({
    key: label ? "label" : (key ?? stray),
    value: label ?? double ?? single ?? bare ?? "",
    line,
  }));

/**
 * @param {StateBlock} state
 * @param {number} first
 * @param {number} limit
 * @param {boolean} silent
 */
function directiveLine(state, first, limit, silent) {
  const lineAt = (/** @type {number} */ i) =>
    state.src.slice(state.bMarks[i] + state.tShift[i], state.eMarks[i]).trimEnd();
  const opening = OPENING.exec(lineAt(first));
  if (!opening && !CLOSING.test(lineAt(first))) return false;
  state.env.hasBlocks ??= IN_USE.test(state.src);
  if (!state.env.hasBlocks) return false;
  if (silent) return true;
  state.line = first + 1;
  const token = state.push(opening ? "directive_open" : "directive_close", "", 0);
  token.map = [first, first + 1];
  if (!opening) return true;
  const [, braced, attributes = "", bare, title] = opening;
  const settings = attributesIn(attributes, first);
  for (; state.line < limit; state.line++) {
    const [, key, value = ""] = SETTING.exec(lineAt(state.line)) ?? [];
    if (!key) break;
    settings.push({ key: key.toLowerCase(), value, line: state.line });
  }
  const heading = title || (settings.find(({ key }) => key === "title")?.value ?? "");
  token.meta = { name: (braced ?? bare).toLowerCase(), title: heading, settings };
  Object.assign(state.push("inline", "", 0), { content: heading, children: [], map: token.map });
  return true;
}

/**
 * Where the directive or quotation that opens at a position closes.
 * @param {Token[]} tokens
 * @param {number} start
 * @returns {number} -1 if nothing closes it.
 */
export function closingOf(tokens, start) {
  const { type } = tokens[start];
  const closing = type.replace(/open$/, "close");
  for (let i = start, depth = 0; i < tokens.length; i++) {
    depth += Number(tokens[i].type === type) - Number(tokens[i].type === closing);
    if (depth === 0) return i;
  }
  return -1;
}

/** @param {Token} token */
export const isFigure = ({ type, info }) => type === "fence" && /^\s*\{?\s*\.?figure\b/i.test(info);

/** @param {Token} token */
export const isSolution = (token) =>
  (token.type === "directive_open" && token.meta?.name === "solution") ||
  token.attrGet("class") === "aside answer";

/**
 * Takes an assignment's solutions and feedback out before their text is read, and so their footnotes too.
 * @param {StateCore} state
 */
function withhold({ tokens, env }) {
  if (!env.isAssignment) return;
  let questionEnd = -1;
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.meta?.name === "question") questionEnd = closingOf(tokens, i);
    const isFeedback = i < questionEnd && token.type === "blockquote_open" && token.level > 0;
    if (!isFeedback && !isSolution(token)) continue;
    const count = closingOf(tokens, i) - i + 1;
    // These keep the later figures their numbers.
    const gaps = tokens.slice(i, i + count).filter(isFigure);
    for (const gap of gaps) Object.assign(gap, { type: "withheld_figure", content: "" });
    tokens.splice(i, count, ...gaps);
    questionEnd -= count - gaps.length;
    if (count > 0) i--;
  }
}

/** @param {MarkdownIt} markdown */
export function directives(markdown) {
  markdown.block.ruler.after("fence", "directive", directiveLine, {
    alt: ["paragraph", "blockquote", "list"],
  });
  markdown.core.ruler.after("asides", "withhold", withhold);
}
