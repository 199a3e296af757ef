/** @import { Course } from "../../../js/inspect/index.js" */

/** @type {Course & { opensFirst?: boolean }} As the compiler left it in the page. */
export const course = JSON.parse(
  /** @type {HTMLElement} */ (document.getElementById("course")).textContent ?? "",
);

/**
 * @param {Record<string, any>} source A figure's `data`, or its `validation` or `test`.
 * @returns {Record<string, any>}
 */
const withRows = ({ validation, test, ...source }) => ({
  ...source,
  ...(typeof source.table === "number" && { table: course.tables[source.table] }),
  ...(validation && { validation: withRows(validation) }),
  ...(test && { test: withRows(test) }),
});

/**
 * A figure's experiment, with the rows of its data files, which the page holds only once.
 * @param {Record<string, any>} figure
 * @returns {Record<string, any>}
 */
export function experimentOf(figure) {
  const { data, variants } = figure;
  return {
    ...figure,
    ...(data && { data: withRows(data) }),
    ...(variants && { variants: variants.map(experimentOf) }),
  };
}
