// How the charts of a kernel's workings point at each other.

/**
 * @import { ChartElement } from "../../../drawing/chart-element.js"
 * @import { Theme } from "../../../drawing/theme.js"
 * @typedef {ReturnType<typeof import("../../../engine/worker/inside.js").explanationOf>} Explanation
 */

export const PROBE_SETTINGS = ["threshold", "epoch", "ranges", "features", "probe", "output"];

/** The rows that are pointed at in any chart of one experiment. */
export class Highlight {
  #chart;
  /** @type {number[]} */
  rows = [];

  /** @param {ChartElement} chart */
  constructor(chart) {
    this.#chart = chart;
  }

  /** Call from the chart's `attach`. */
  attach() {
    const chart = this.#chart;
    chart.listen(chart.controller, "highlight", ({ detail }) => {
      this.rows = detail;
      chart.requestUpdate();
    });
  }

  /** @param {number[]} rows */
  set(rows) {
    if (String(rows) === String(this.rows)) return;
    this.#chart.controller.dispatchEvent(new CustomEvent("highlight", { detail: rows }));
  }
}

/**
 * @param {ChartElement} chart
 * @param {import("../../../engine/worker/inside.js").Probe} probe
 */
export const moveProbe = ({ controller }, probe) =>
  controller.setView({ probe }, { minor: true, gesture: "probe" });

/**
 * The colour and the words for the terms below zero, and for those above.
 * @param {Theme} theme
 * @param {Explanation} explanation
 */
export function sidesOf(theme, { outputs, output, classes }) {
  const { favours = 1, opposes } = outputs[output];
  if (!classes)
    return ["lowers it", "raises it"].map((label, code) => ({ label, colour: theme.classColour(code) }));
  return [opposes, favours].map((code) =>
    code === undefined
      ? { label: `against ${classes[favours]}`, colour: theme.muted }
      : { label: `towards ${classes[code]}`, colour: theme.classColour(code) },
  );
}
