import { html, unsafeStatic } from "lit/static-html.js";

/** @param {string} kind */
export const tagOf = (kind) => `ks-chart-${kind}`;

/**
 * One chart of a kind that is known to exist. Its class is the kind's name, for a layout to place it by.
 * @param {import("../state/controller.js").Controller} controller
 * @param {{ kind: string } & import("../state/controller.js").Options} options
 */
export function chartTag(controller, options) {
  const tag = unsafeStatic(tagOf(options.kind));
  return html`<${tag} class=${options.kind} .controller=${controller} .options=${options}></${tag}>`;
}
