/**
 * @typedef {object} Exhibit
 * @property {string} id
 * @property {string} title With no markup.
 * @property {string} before The words above the figure, as HTML.
 * @property {Record<string, any>} figure A number in its `data.table` is a position in the gallery's `tables`.
 * @property {string} after
 * @property {string} picture As SVG.
 *
 * @typedef {{ id: string, title: string, introduction: string, exhibits: Exhibit[] }} Group
 * @typedef {{ groups: Group[], tables: import("../../../js/inspect/index.js").InlineTable[] }} Gallery
 */

/** @type {Gallery} As the build left it in the page. */
export const gallery = JSON.parse(
  /** @type {HTMLElement} */ (document.getElementById("gallery-contents")).textContent ?? "",
);

export const exhibits = gallery.groups.flatMap((group) => group.exhibits);
