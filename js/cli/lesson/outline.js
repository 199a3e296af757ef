// A lesson's title, sections, figures and exercises, each with its address. A link may lead to any of them, in any
// lesson, so all the lessons are outlined before one is turned into HTML.
import { claim, claimLabel, slugOf } from "./addresses.js";
import { closingOf, isFigure } from "./directives.js";
import { findExercises, nameExercise } from "./exercises.js";
import { becomes, lineOf, markdown, mathsOnly, render, textOf } from "./markdown.js";
import { sceneSlugs } from "./scenes.js";

/**
 * @import { Token } from "markdown-it"
 * @import { Report, Written } from "./mistakes.js"
 *
 * @typedef {{ id: string, number: number, label?: string, task?: string }} FigureName The `meta` of a figure's token.
 */

/** What a title or a summary cannot take along into a link elsewhere: footnotes, links, live numbers and images. */
const LINKED_PARTS = /<sup id=.*?<\/sup>|<\/?(?:a|ks-number)\b[^>]*>|<img [^>]*>/g;

/**
 * The three tokens of a title.
 * @param {Written} title
 */
export function headingOf({ value, line }) {
  const heading = markdown.parse("# title", {});
  Object.assign(heading[1], { children: mathsOnly.parseInline(value, {})[0].children, map: [line, line] });
  return heading;
}

/**
 * Puts the lesson's one title above everything else.
 * @param {Token[]} tokens
 * @param {() => Token[]} otherTitle For a lesson whose first heading is no title.
 */
function leadWithTitle(tokens, otherTitle) {
  const first = tokens.findIndex(({ type }) => type === "heading_open");
  const title =
    tokens[first]?.tag === "h1" && tokens[first].level === 0 ? tokens.splice(first, 3) : otherTitle();
  for (const token of tokens) if (token.tag === "h1") token.tag = "h2";
  tokens.unshift(...title);
}

/**
 * Gives each figure's token the type "figure" and its FigureName.
 * @param {Token[]} tokens
 * @param {Set<string>} anchors
 * @param {Report} report
 * @returns {Map<string, string[]>} The scenes of each figure, by its id and by its label.
 */
function nameFigures(tokens, anchors, report) {
  const scenes = new Map();
  const figures = tokens.filter((token) => isFigure(token) || token.type === "withheld_figure");
  for (const [i, token] of figures.entries()) {
    if (!isFigure(token)) {
      becomes(token, "");
      continue;
    }
    const id = claim(`figure-${i + 1}`, anchors);
    const [, value] = /#([^\s}]*)/.exec(token.info) ?? [];
    const label =
      value === undefined ? undefined : claimLabel({ value, line: lineOf(token) }, anchors, report);
    Object.assign(token, { type: "figure", meta: { id, number: i + 1, label } });
    for (const name of label ? [id, label] : [id]) scenes.set(name, sceneSlugs(token.content));
  }
  return scenes;
}

/**
 * Labels are claimed first, so that a name which is made up from words never takes the author's own.
 * @param {Token[]} tokens
 * @param {() => Token[]} otherTitle For a lesson whose first heading is no title.
 * @param {Report} report
 */
export function outline(tokens, otherTitle, report) {
  /** @type {Set<string>} */
  const anchors = new Set();
  const scenes = nameFigures(tokens, anchors, report);
  const exercises = findExercises(tokens, anchors, report);
  leadWithTitle(tokens, otherTitle);
  for (const [i, token] of tokens.entries()) {
    if (token.type !== "heading_open") continue;
    token.attrSet("id", claim(slugOf(textOf(tokens[i + 1])) || "section", anchors));
  }
  for (const exercise of exercises) {
    if (!exercise.id) nameExercise(exercise, anchors, report);
    const figure = exercise.body.find(({ type }) => type === "figure");
    if (figure?.meta && exercise.type === "task") figure.meta.task = exercise.id;
  }
  return { anchors, scenes, exercises };
}

/**
 * The text of the first paragraph that is in no block, list or box.
 * @param {Token[]} tokens
 */
export function firstParagraph(tokens) {
  for (let i = 0; i < tokens.length; i++) {
    const { type, level } = tokens[i];
    if (type === "paragraph_open" && level === 0) return tokens[i + 1];
    if (type === "directive_open") i = Math.max(i, closingOf(tokens, i));
  }
  return undefined;
}

/**
 * What the overview and the contents list show of a finished lesson.
 * @param {Token[]} tokens
 * @param {Token | undefined} summary
 */
export function contentsOf(tokens, summary) {
  const unlinked = (/** @type {Token} */ inline) => render([inline]).replace(LINKED_PARTS, "");
  return {
    title: textOf(tokens[1]),
    heading: unlinked(tokens[1]),
    summary: summary ? unlinked(summary) : "",
    sections: tokens.flatMap((token, i) =>
      token.type === "heading_open" && token.tag === "h2"
        ? { id: String(token.attrGet("id")), title: unlinked(tokens[i + 1]) }
        : [],
    ),
  };
}
