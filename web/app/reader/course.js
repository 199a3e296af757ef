/** @import { Course } from "../../../js/inspect/index.js" */

/** @type {Course & { opensFirst?: boolean }} As the compiler left it in the page. */
export const course = JSON.parse(
  /** @type {HTMLElement} */ (document.getElementById("course")).textContent ?? "",
);

/**
 * A figure's experiment, with the rows of its data files, which the page holds only once.
 * @param {Record<string, any>} figure
 * @returns {Record<string, any>}
 */
export function experimentOf(figure) {
  const { data, variants } = figure;
  return {
    ...figure,
    ...(typeof data?.table === "number" && { data: { ...data, table: course.tables[data.table] } }),
    ...(variants && { variants: variants.map(experimentOf) }),
  };
}
