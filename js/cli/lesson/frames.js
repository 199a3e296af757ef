// The HTML around a lesson's figures, tables and exercises. It goes on last, once the text within them is set.
import { closingOf } from "./directives.js";
import { becomes, markdown, render } from "./markdown.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Directive } from "./directives.js"
 * @import { Exercise } from "./exercises.js"
 * @import { FigureName } from "./outline.js"
 */

const CAPTION = /^(?:figure|caption):\s*/i;
/** @type {Record<string, string>} */
const FOLD_TITLES = { hint: "Hint", solution: "Solution" };

/**
 * Turns the lines of colons into HTML.
 * @param {Token[]} tokens
 * @param {Exercise[]} exercises
 */
function frameBlocks(tokens, exercises) {
  const exerciseAt = new Map(exercises.map((exercise) => [exercise.opening, exercise]));
  const openings = [...tokens.keys()].filter((i) => tokens[i].type === "directive_open");
  for (const [i, end] of openings.map((start) => [start, closingOf(tokens, start)])) {
    const [opening, title] = [tokens[i], render([tokens[i + 1]])];
    const exercise = exerciseAt.get(opening);
    const { name } = /** @type {Directive} */ (opening.meta);
    becomes(tokens[i + 1], "");
    if (exercise) {
      becomes(
        opening,
        `<div class="exercise ${name}" id="${exercise.id}" role="group" aria-label="${exercise.name}">` +
          `<p class="title"><span>${exercise.name}</span> ${title}</p>`,
      );
    } else {
      becomes(opening, `<details class="aside ${name}"><summary>${title || FOLD_TITLES[name]}</summary>`);
    }
    if (end >= 0) becomes(tokens[end], exercise ? "</div>" : "</details>");
  }
}

/**
 * Takes the paragraph after a figure out of the text, if it is a caption.
 * @param {Token[]} tokens
 * @param {number} position The figure's.
 * @returns {string} The caption as HTML, or nothing.
 */
function takeCaption(tokens, position) {
  const words =
    tokens[position + 1]?.type === "paragraph_open" ? tokens[position + 2].children?.[0] : undefined;
  if (words?.type !== "text" || !CAPTION.test(words.content)) return "";
  words.content = words.content.replace(CAPTION, "");
  return render([tokens.splice(position + 1, 3)[1]]);
}

/**
 * @param {FigureName} name
 * @param {string} caption
 * @param {string} lesson Its id.
 */
function figureHtml({ id, number, label, task }, caption, lesson) {
  const link = `<a href="#lessons/${markdown.utils.escapeHtml(lesson)}/${id}">Figure ${number}</a>`;
  const goal = task ? `<ks-goal data-item="${task}"></ks-goal>` : "";
  const figure = `<ks-figure${label ? ` id="${label}"` : ""}>${goal}</ks-figure>`;
  return `<figure id="${id}">${figure}<figcaption>${link} ${caption}</figcaption></figure>`;
}

/**
 * @param {Token[]} tokens
 * @param {Exercise[]} exercises
 * @param {string} lesson Its id.
 */
export function frame(tokens, exercises, lesson) {
  frameBlocks(tokens, exercises);
  for (const [i, token] of tokens.entries()) {
    if (token.type === "table_open") becomes(token, '<div class="table"><table>');
    if (token.type === "table_close") becomes(token, "</table></div>");
    // The empty corner of a table heads nothing.
    if (token.type === "th_open" && !tokens[i + 1].content) token.tag = tokens[i + 2].tag = "td";
    if (token.type !== "figure") continue;
    becomes(token, figureHtml(/** @type {FigureName} */ (token.meta), takeCaption(tokens, i), lesson));
  }
}
