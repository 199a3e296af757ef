// A quotation that starts with [!PREDICT], [!ANSWER] and so on, as GitHub writes its alerts.
import { suggest } from "../../core/errors.js";
import { mistake } from "./mistakes.js";

/** @import { MarkdownIt, StateCore } from "markdown-it" */

/** @type {Record<string, { title: string, folds?: boolean }>} */
const ASIDES = {
  PREDICT: { title: "Predict, then try" },
  ANSWER: { title: "What happens", folds: true },
  DETAILS: { title: "Details", folds: true },
  NOTE: { title: "Note" },
  TIP: { title: "Tip" },
  IMPORTANT: { title: "Important" },
  WARNING: { title: "Warning" },
  CAUTION: { title: "Caution" },
};
const MARKER = /^\[!(\w+)\][ \t]*(.*)\n?/;

/** @param {string} name */
export const unknownAside = (name) =>
  mistake(
    name.toUpperCase() in ASIDES
      ? `[!${name}] must open a quotation of its own. Put an empty line, with no ">", before "> [!${name}]".`
      : `[!${name}] is not a kind of box. ${suggest(name, Object.keys(ASIDES))}`,
  );

/**
 * Runs before the text within blocks is parsed, so that a title may hold maths.
 * @param {StateCore} state
 */
function markAsides({ tokens, Token }) {
  /** @type {string[]} The tag of each quotation that is open. */
  const open = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.type === "blockquote_close") token.tag = /** @type {string} */ (open.pop());
    if (token.type !== "blockquote_open") continue;
    const text = tokens[i + 2];
    const [marker, name = "", title] =
      (tokens[i + 1].type === "paragraph_open" && MARKER.exec(text.content)) || [];
    const aside = ASIDES[name.toUpperCase()];
    if (aside && marker) {
      token.tag = aside.folds ? "details" : "div";
      token.attrSet("class", `aside ${name.toLowerCase()}`);
      const tag = aside.folds ? "summary" : "p";
      const [line, end] = text.map ?? [0, 0];
      const heading = Object.assign(new Token("inline", "", 0), {
        content: title || aside.title,
        children: [],
        map: [line, line + 1],
      });
      Object.assign(text, { content: text.content.slice(marker.length), map: [line + 1, end] });
      const parts = [new Token("title_open", tag, 1), heading, new Token("title_close", tag, -1)];
      tokens.splice(i + 1, text.content ? 0 : 3, ...parts);
    }
    open.push(token.tag);
  }
}

/** @param {MarkdownIt} markdown */
export const asides = (markdown) => markdown.core.ruler.after("block", "asides", markAsides);
