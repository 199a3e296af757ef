// The Markdown that lessons are written in, and ways to read and change its tokens.
import MarkdownIt from "markdown-it";
import { asides } from "./asides.js";
import { directives } from "./directives.js";
import { footnotes } from "./footnotes.js";
import { formulas } from "./formulas.js";
import { wholeFormulas } from "./whole-formulas.js";

/** @import { Token } from "markdown-it" */

export const markdown = new MarkdownIt({ html: true, typographer: true })
  .disable("replacements")
  .use(asides)
  .use(directives)
  .use(formulas)
  .use(wholeFormulas)
  .use(footnotes);
/** For a title in front matter, which is plain text but for its maths. */
export const mathsOnly = new MarkdownIt("zero").use(formulas);

/** @param {Token[]} tokens */
export const render = (tokens) => markdown.renderer.render(tokens, markdown.options, {});

/** @param {Token} block */
export const lineOf = (block) => block.map?.[0] ?? 0;

/** @param {Token} inline Its formulas are given as TeX until they have been set. */
export const textOf = ({ children }) =>
  (children ?? [])
    .map(({ type, content, info, meta }) =>
      type === "softbreak" ? " " : type === "html_inline" ? (meta?.plain ?? "") : content + info,
    )
    .join("");

/**
 * Makes a token render as this HTML.
 * @param {Token} token
 * @param {string} html
 */
export const becomes = (token, html) =>
  Object.assign(token, { type: "html_inline", content: html, children: null });

/** @param {string} html */
export const tokenOf = (html) => becomes(markdown.parseInline("", {})[0], html);

/**
 * Every token, those within paragraphs too, with its line.
 * @param {Token[]} blocks
 */
export function withLines(blocks) {
  let line = 0;
  return blocks.flatMap((block) => {
    line = block.map?.[0] ?? line;
    let within = line;
    const children = (block.children ?? []).flatMap((token) => {
      // An image comes after the formulas in its description, which it needs as text.
      const described = token.children?.filter(({ type }) => type.startsWith("maths")) ?? [];
      const places = [...described, token].map((one) => ({ token: one, line: within }));
      within += token.type.endsWith("break") ? 1 : token.content.split("\n").length - 1;
      return places;
    });
    return [{ token: block, line }, ...children];
  });
}
