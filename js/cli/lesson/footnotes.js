// Footnotes, with addresses that stay within their lesson.
import footnotePlugin from "markdown-it-footnote";
import { claim } from "./addresses.js";

/**
 * @import { MarkdownIt, StateCore, Token } from "markdown-it"
 * @import { Notes } from "./formulas.js"
 */

/**
 * The plugin drops these without a word.
 * @param {StateCore} state
 */
function noteUnused({ tokens, env }) {
  // There, the notes of solutions are meant to be dropped.
  if (env.isAssignment) return;
  const { doubts, footnotes } = /** @type {Notes & { footnotes: { refs: Record<string, number> } }} */ (env);
  const seen = new Set();
  for (const [i, { type, meta }] of tokens.entries()) {
    if (type !== "footnote_reference_open") continue;
    const { label } = /** @type {{ label: string }} */ (meta);
    const line = tokens[i + 1].map?.[0] ?? 0;
    if (seen.has(label)) {
      doubts.push({
        message: `The footnote [^${label}] is written twice, and only this one is shown.`,
        line,
      });
    } else if (footnotes.refs[`:${label}`] < 0) {
      doubts.push({
        message: `The footnote is not shown. Put [^${label}] in the text that it belongs to.`,
        line,
      });
    }
    seen.add(label);
  }
}

/** @param {MarkdownIt} markdown */
export function footnotes(markdown) {
  // Its types are those of an older markdown-it. Notes written in place are off: "a^[1]" is a power to most authors.
  markdown.use(/** @type {any} */ (footnotePlugin)).disable("footnote_inline");
  markdown.core.ruler.before("footnote_tail", "unused_footnotes", noteUnused);
}

/**
 * @param {string} lesson Its id.
 * @param {Set<string>} anchors Gains those of the notes and of their marks in the text.
 * @returns {(token: Token) => string | undefined} A token's HTML, if it is a part of a footnote.
 */
export function footnoteWriter(lesson, anchors) {
  /** @type {Record<string, string>} */
  const claimed = {};
  /** @param {string} name */
  const idOf = (name) => (claimed[name] ??= claim(name, anchors));
  return ({ type, meta }) => {
    if (type === "footnote_block_open") return '<section class="footnotes" aria-label="Footnotes"><hr><ol>';
    if (!["footnote_ref", "footnote_open", "footnote_anchor"].includes(type)) return undefined;
    const { id, subId = 0 } = /** @type {{ id: number, subId?: number }} */ (meta);
    const number = id + 1;
    const [note, mark] = [idOf(`note-${number}`), idOf(`note-${number}-mark-${subId + 1}`)];
    if (type === "footnote_open") return `<li id="${note}">`;
    return type === "footnote_ref"
      ? `<sup id="${mark}" class="mark"><a href="#lessons/${lesson}/${note}" aria-label="Footnote ${number}">${number}</a></sup>`
      : ` <a href="#lessons/${lesson}/${mark}" aria-label="Back to the text of footnote ${number}">\u21a9\ufe0e</a>`;
  };
}
