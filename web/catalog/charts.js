// Every web/charts/GROUP/NAME.js is a chart kind, defined as <ks-chart-NAME>.
import kinds from "glob:../charts/*/*.js";
import { html } from "lit";
import { show, suggest } from "../../js/inspect/index.js";
import { chartTag, tagOf } from "../drawing/chart-tag.js";
import { define } from "../ui/base.js";

/** @typedef {string | ({ kind: string } & import("../state/controller.js").Options)} ChartEntry */

/** @type {Map<string, typeof import("../drawing/chart-element.js").ChartElement>} */
export const chartKinds = kinds;

for (const [kind, Class] of chartKinds) {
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
  if (!chartKinds.has(kind)) {
    const hint = suggest(String(kind), [...chartKinds.keys()]);
    return html`<p class="warning" role="alert">There is no chart called ${show(kind)}. ${hint}</p>`;
  }
  return chartTag(controller, options);
}
