// Where a lesson's formulas start and end. The dollars follow Pandoc, so that "$5 or $10" stays text.

/**
 * @import { MarkdownIt, StateBlock, StateInline } from "markdown-it"
 *
 * @typedef {object} Notes What parsing leaves for the compiler. Lines count from 0.
 * @property {Set<number>} guessed Lines that plain Markdown reads in another way. As their maths may have been meant as
 *   text, a mistake in them is only a warning.
 * @property {{ message: string, line: number }[]} doubts
 */

export const FORMULA = /\$\$((?:\\.|[^\\$])+)\$\$|\$(?!\s)((?:\\.|[^\\$`])+)(?<!\s)\$(?!\d)/sy;
/** What was surely meant as maths: a TeX command, a power or an index after an opening dollar. */
const ATTEMPT = /\$\$|\$\s*[^\s$]*(?:\\[a-zA-Z]|\^|_)|\$ +[^\d\s$][^$\n]*\$(?!\d)/y;
/** What probably was: a dollar before a lone letter, or one that a second dollar fails to close. */
const LIKELY = /\$(?=\p{L}(?!\p{L})|[^\s$][^$\n]*[-+=<>][^$\n]*[^\s$] +\$(?!\s?[\p{L}\d]*\d))/uy;
/** LaTeX's own delimiters, which Markdown would show as plain brackets. "\[1\]" is not meant as maths. */
const BRACKETED = /\\\(.+?\\\)|\\\[[^\]]*?(?:\\[a-zA-Z]|[\^_=]).*?\\\]/sy;
/** A TeX command, unless it is a folder in a Windows path. */
const COMMAND = /(?<![\w:.%~])\\[a-zA-Z]{2,}/y;
const GITHUB_FORMULA = /\$`([^`]+)`\$/y;
const ENVIRONMENT =
  /\\begin\{((?:align(?:ed)?(?:at)?|equation|eqnarray|gather(?:ed)?|multline|split|cases|array|[pbBvV]?matrix)\*?)\}/y;
const DEFINITION = /\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator)\b/y;

/**
 * @param {RegExp} pattern A sticky one.
 * @param {string} text
 * @param {number} position
 */
function matchAt(pattern, text, position) {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/**
 * A maths environment, as LaTeX writes it with no dollars.
 * @param {string} text
 * @param {number} position
 */
function environmentAt(text, position) {
  const closing = `\\end{${matchAt(ENVIRONMENT, text, position)?.[1]}}`;
  const end = text.indexOf(closing, position);
  return end < 0 ? undefined : text.slice(position, end + closing.length);
}

/**
 * @param {string} text
 * @param {number} position
 * @returns {{ type: string, whole: string, tex?: string, isGuess?: boolean } | undefined}
 */
function mathsAt(text, position) {
  /** @param {RegExp} pattern @param {string} type */
  const slip = (pattern, type) => {
    const found = matchAt(pattern, text, position);
    return found ? { type, whole: found[0] } : undefined;
  };
  if (text[position] === "\\") {
    const whole = environmentAt(text, position);
    if (whole) return { type: "maths_display", whole, isGuess: true };
    return slip(BRACKETED, "maths_bracketed") ?? slip(COMMAND, "maths_stray");
  }
  const [whole, display, inline] = matchAt(FORMULA, text, position) ?? [];
  if (whole) return { type: display ? "maths_display" : "maths_inline", whole, tex: display ?? inline };
  const [quoted, tex] = matchAt(GITHUB_FORMULA, text, position) ?? [];
  if (quoted) return { type: "maths_inline", whole: quoted, tex, isGuess: true };
  return slip(ATTEMPT, "maths_unclosed") ?? slip(LIKELY, "maths_likely");
}

/**
 * @param {StateInline} state
 * @param {boolean} silent
 */
function inlineMaths(state, silent) {
  if (!"$\\".includes(state.src[state.pos])) return false;
  const text = state.src.slice(0, state.posMax);
  const found = mathsAt(text, state.pos);
  if (!found) return false;
  const { type, whole, tex = whole, isGuess } = found;
  // A line must not break between a formula and its full stop.
  const stop = (type === "maths_inline" && matchAt(/[.,;:?)]+/y, text, state.pos + whole.length)?.[0]) || "";
  if (!silent) Object.assign(state.push(type, "", 0), { content: tex, info: stop, meta: { whole, isGuess } });
  state.pos += whole.length + stop.length;
  return true;
}

/** @param {string} tex */
function isBalanced(tex) {
  const bare = tex.replace(/\\./g, "");
  return bare.split("{").length === bare.split("}").length;
}

/**
 * How to tell that a formula which starts a line has ended.
 * @param {string} line
 * @returns {((text: string) => boolean) | undefined}
 */
function endOf(line) {
  if (line.startsWith("$$")) return (text) => text.includes("$$", 2);
  if (matchAt(ENVIRONMENT, line, 0)) return (text) => environmentAt(text, 0) !== undefined;
  return matchAt(DEFINITION, line, 0) ? isBalanced : undefined;
}

/**
 * As a block, so that a line of TeX which starts with "-" or "=" is not taken for a list or a heading.
 * @param {StateBlock} state
 * @param {number} first
 * @param {number} limit
 * @param {boolean} silent
 */
function blockMaths(state, first, limit, silent) {
  const lineAt = (/** @type {number} */ i) =>
    state.src.slice(state.bMarks[i] + state.tShift[i], state.eMarks[i]);
  let text = lineAt(first);
  const hasEnded = endOf(text);
  if (!hasEnded) return false;
  let next = first + 1;
  for (; !hasEnded(text); next++) {
    if (next >= limit || state.isEmpty(next)) return false;
    text += `\n${lineAt(next)}`;
  }
  const whole = text.trimEnd();
  const isGuess = !whole.startsWith("$$");
  const tex = isGuess ? (environmentAt(whole, 0) ?? whole) : whole.split("$$")[1];
  if (whole !== (isGuess ? tex : `$$${tex}$$`)) return false;
  if (!silent) {
    state.line = next;
    const meta = { whole, isGuess };
    Object.assign(state.push("maths_display", "", 0), { content: tex, meta, map: [first, next] });
  }
  return true;
}

/** @param {MarkdownIt} markdown */
export function formulas(markdown) {
  markdown.inline.ruler.before("escape", "maths", inlineMaths);
  markdown.block.ruler.after("fence", "maths", blockMaths, { alt: ["paragraph", "blockquote", "list"] });
  markdown.core.ruler.after("block", "maths_fences", ({ tokens }) => {
    for (const token of tokens) {
      if (token.type !== "fence" || token.info.trim() !== "math") continue;
      Object.assign(token, {
        type: "maths_display",
        info: "",
        meta: { whole: token.content, isGuess: true },
      });
    }
  });
}
