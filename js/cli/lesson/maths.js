// TeX between dollars, set as MathML. The delimiters follow Pandoc, so that "$5 or $10" stays text.
import temml from "temml";
import { KernelscopeError } from "../../core/errors.js";

/** @import { MarkdownIt, StateBlock, StateInline } from "markdown-it" */

const INLINE = /\$\$((?:\\.|[^\\$])+)\$\$|\$(?!\s)((?:\\.|[^\\$`])+)(?<!\s)\$(?!\d)/sy;
/** What was surely meant as maths: a TeX command, a power or an index after an opening dollar. */
const ATTEMPT = /\$\$|\$\s*[^\s$]*(?:\\[a-zA-Z]|\^|_)|\$ +[^\d\s$][^$\n]*\$(?!\d)/y;
/** LaTeX's own delimiters, which Markdown would show as plain brackets. "\[1\]" is not meant as maths. */
const BRACKETED = /\\\(.+?\\\)|\\\[[^\]]*?(?:\\[a-zA-Z]|[\^_=]).*?\\\]/sy;

/**
 * @param {StateInline} state
 * @param {boolean} silent
 */
function bracketedMaths(state, silent) {
  BRACKETED.lastIndex = state.pos;
  const [content] = BRACKETED.exec(state.src.slice(0, state.posMax)) ?? [];
  if (!content) return false;
  if (!silent) Object.assign(state.push("maths_bracketed", "", 0), { content });
  state.pos += content.length;
  return true;
}

/**
 * @param {StateInline} state
 * @param {boolean} silent
 */
function inlineMaths(state, silent) {
  if (state.src[state.pos] !== "$") return false;
  INLINE.lastIndex = ATTEMPT.lastIndex = state.pos;
  const source = state.src.slice(0, state.posMax);
  const found = INLINE.exec(source) ?? ATTEMPT.exec(source);
  if (!found) return false;
  const [whole, display, inline] = found;
  // A line must not break between a formula and its full stop.
  const stop = inline ? (/^[.,;:?)]+/.exec(source.slice(state.pos + whole.length))?.[0] ?? "") : "";
  if (!silent) {
    const type = display ? "maths_display" : inline ? "maths_inline" : "maths_unclosed";
    Object.assign(state.push(type, "", 0), { content: display ?? inline ?? whole, info: stop });
  }
  state.pos += whole.length + stop.length;
  return true;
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
  if (!lineAt(first).startsWith("$$")) return false;
  const lines = [lineAt(first).slice(2)];
  while (!lines[lines.length - 1].includes("$$")) {
    const next = first + lines.length;
    if (next >= limit || state.isEmpty(next)) return false;
    lines.push(lineAt(next));
  }
  const [tex, ...after] = lines.join("\n").split("$$");
  if (after.length > 1 || after[0].trim()) return false;
  if (!silent) {
    state.line = first + lines.length;
    Object.assign(state.push("maths_display", "", 0), { content: tex, map: [first, state.line] });
  }
  return true;
}

/** @param {MarkdownIt} markdown */
export function dollars(markdown) {
  markdown.inline.ruler.before("escape", "maths", inlineMaths);
  markdown.inline.ruler.before("escape", "bracketed", bracketedMaths);
  markdown.block.ruler.after("fence", "maths", blockMaths, { alt: ["paragraph", "blockquote", "list"] });
}

/**
 * @param {string} tex
 * @param {boolean} isDisplay
 * @param {Record<string, unknown>} macros Gains what `tex` defines.
 */
export function typeset(tex, isDisplay, macros) {
  if (/\\(eq)?ref\b/.test(tex)) {
    throw new KernelscopeError(
      "invalid-maths",
      "\\ref is not supported. Number the formula with \\tag{1}, and write (1).",
    );
  }
  try {
    const global = tex.replace(
      /\\(?:re)?newcommand\{?(\\[a-zA-Z]+)\}?(?:\[(\d)\])?/g,
      (_, name, count = 0) => {
        return `\\gdef${name}${Array.from({ length: Number(count) }, (_, i) => `#${i + 1}`).join("")}`;
      },
    );
    const mathml = temml.renderToString(global, { displayMode: isDisplay, throwOnError: true, macros });
    return isDisplay ? `<span class="formula">${mathml}</span>` : mathml;
  } catch (cause) {
    const reason = /** @type {Error} */ (cause).message
      .replace(/\s+/g, " ")
      .replace(/ at (position|end of input).*/, "");
    const quoted = tex.trim().replace(/\s+/g, " ").slice(0, 60);
    throw new KernelscopeError("invalid-maths", `${reason.trim()}, in the formula ${quoted}`, { cause });
  }
}
