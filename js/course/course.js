// Lessons as the compiler leaves them for the page, and for marking.

/**
 * @import { InlineTable } from "../tables/inline.js"
 *
 * @typedef {import("./questions.js").Question | import("./tasks.js").Task} Item
 *
 * @typedef {object} LiveNumber
 * @property {number} figure Its position among the lesson's.
 * @property {number} [variant]
 * @property {string} path Into the result.
 * @property {string} format As in Python, such as ".2f"; or empty.
 *
 * @typedef {object} Lesson
 * @property {string} id
 * @property {string} title As plain text.
 * @property {string} heading The title as HTML.
 * @property {string} summary The first paragraph, as HTML.
 * @property {{ id: string, title: string }[]} sections Each title is HTML.
 * @property {string} html With an empty <ks-figure> for each of `figures`, a <ks-answer> or <ks-goal> for each of
 *   `items`, and a <ks-number> for each of `numbers`.
 * @property {any[]} figures Experiments. A number in `data.table` is a position in the course's `tables`.
 * @property {{ id: string, version: string }[]} figureKeys By which the reader's changes to each figure are kept.
 * @property {Item[]} items Its questions and tasks, in order.
 * @property {LiveNumber[]} numbers
 * @property {string | number} [picture] For the overview: an image's address, or a figure's position.
 *
 * @typedef {{ lessons: Lesson[], tables: InlineTable[], isAssignment?: boolean }} Course
 */

/**
 * @param {Record<string, any>} source A figure's `data`, or its `validation` or `test`.
 * @param {InlineTable[]} tables
 * @returns {Record<string, any>}
 */
const withRows = ({ validation, test, ...source }, tables) => ({
  ...source,
  ...(typeof source.table === "number" && { table: tables[source.table] }),
  ...(validation && { validation: withRows(validation, tables) }),
  ...(test && { test: withRows(test, tables) }),
});

/**
 * A figure's experiment, with the rows of its data files, which a course holds only once.
 * @param {Record<string, any>} figure
 * @param {InlineTable[]} tables
 * @returns {Record<string, any>}
 */
export function experimentOf(figure, tables) {
  const { data, variants } = figure;
  return {
    ...figure,
    ...(data && { data: withRows(data, tables) }),
    ...(variants && { variants: variants.map((/** @type {any} */ own) => experimentOf(own, tables)) }),
  };
}
