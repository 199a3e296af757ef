// A screen reader calls a heading, a link or an option by its words. Where a formula is all that it holds, the formula
// is given words too.
import { markdown } from "./markdown.js";
import { BOX } from "./questions.js";

/** @import { Token } from "markdown-it" */

/** The blocks that are named by their text. */
const NAMED = new Set(["heading_open", "th_open", "title_open", "directive_open"]);

/** @param {Token[]} parts */
function nameIfLone(parts) {
  const hasWords = parts.some(
    ({ type, content }) => type === "text" && /[\p{L}\p{N}]/u.test(content.replace(BOX, "")),
  );
  for (const part of hasWords ? [] : parts) {
    if (!part.meta?.plain) continue;
    const words = markdown.utils.escapeHtml(String(part.meta.plain));
    part.content = part.content.replace("<math", () => `<math aria-label="${words}"`);
  }
}

/** @param {Token[]} tokens Their formulas have been set. */
export function nameLoneFormulas(tokens) {
  for (const [i, { type, content, children }] of tokens.entries()) {
    if (type !== "inline" || !children) continue;
    if (NAMED.has(tokens[i - 1].type) || BOX.test(content)) nameIfLone(children);
    else {
      let start = 0;
      for (const [j, child] of children.entries()) {
        if (child.type === "link_open") start = j;
        if (child.type === "link_close") nameIfLone(children.slice(start, j));
      }
    }
  }
}
