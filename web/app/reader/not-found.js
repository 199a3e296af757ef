import { html } from "lit";

/**
 * Stands at the top of what is shown in place of something that an address names.
 * @param {"lesson" | "section" | "figure"} kind
 * @param {string} name
 */
export const notFound = (kind, name) =>
  html`<p class="warning" role="alert">There is no ${kind} called “${name}” here. The link may be old, or cut short.</p>`;
