// Every web/charts/GROUP/NAME.js is a chart kind, declared in NAME.kind.js and defined as <ks-chart-NAME>.

import kinds from "glob:../charts/*/*.js";
import declarations from "glob:../charts/*/*.kind.js";
import { html } from "lit";
import { show, suggest } from "../../js/inspect/index.js";
import { chartTag, tagOf } from "../drawing/chart-tag.js";
import { define } from "../ui/base.js";

/** @typedef {string | ({ kind: string } & import("../state/controller.js").Options)} ChartEntry */

/** @type {Map<string, typeof import("../drawing/chart-element.js").ChartElement>} */
export const chartClasses = kinds;
/** @type {import("../../js/inspect/index.js").ChartKinds} */
export const chartKinds = Object.fromEntries(declarations);

for (const [kind, Class] of chartClasses) {
  Class.kind = kind;
  define(tagOf(kind), Class);
}

/**
 * One chart.
 * @param {import("../state/controller.js").Controller} controller
 * @param {ChartEntry} entry As in `view.charts`.
 */
export function chart(controller, entry) {
  const options = typeof entry === "string" ? { kind: entry } : entry;
  const { kind } = options;
  if (!chartClasses.has(kind)) {
    const hint = suggest(String(kind), [...chartClasses.keys()]);
    return html`<p class="warning" role="alert">There is no chart called ${show(kind)}. ${hint}</p>`;
  }
  return chartTag(controller, options);
}
