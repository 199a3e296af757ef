/** @import { Course } from "../../../js/inspect/index.js" */

/** @type {Course & { opensFirst?: boolean }} As the compiler left it in the page. */
export const course = JSON.parse(
  /** @type {HTMLElement} */ (document.getElementById("course")).textContent ?? "",
);
