// One metric on each part of the rows, beside the baseline's. The test score stays sealed until it is asked for.
import { html, nothing } from "lit";
import { counted, METRICS } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { metricOnShow } from "../../drawing/metric.js";
import { cautionAfter, sealedCard } from "../../drawing/seal.js";
import { capitalised, formatBeside, formatScore, formatValue } from "../../shared/format.js";
import { revealAtEnd } from "../../state/epoch.js";
import styles from "./scores.css";

/** @typedef {ReturnType<typeof import("./scores.task.js").default>} Data */

/** @type {Record<string, string>} */
const PART_TITLES = { fresh: "Fresh points", truth: "True curve" };

/** @param {string} name */
export const partTitle = (name) => PART_TITLES[name] ?? capitalised(name);

/**
 * "at epoch 12 and a threshold of 0.3", or nothing for a model at its end with the usual cut.
 * @param {{ epoch?: number, threshold?: number }} model
 */
export function stateOf({ epoch, threshold }) {
  const parts = [
    ...(epoch === undefined ? [] : [`epoch ${epoch}`]),
    ...(threshold === undefined ? [] : [`a threshold of ${formatValue(threshold, 3)}`]),
  ];
  return parts.length > 0 ? `at ${parts.join(" and ")}` : "";
}

/** @extends {ChartElement<Data>} */
export default class Scores extends ChartElement {
  static styles = [ChartElement.styles, styles];
  static title = "Scores";
  static settings = ["threshold", "epoch"];

  /**
   * @param {Data} data
   * @returns {[string, string][]}
   */
  #metrics({ task, parts }) {
    return Object.entries(METRICS[task]).filter(([name]) => name in parts[0].model);
  }

  /** @param {Data} data */
  #metric(data) {
    return metricOnShow(this.#metrics(data), this);
  }

  detail(/** @type {Data} */ data) {
    const cut = stateOf({ threshold: data.threshold, epoch: this.request()?.epoch });
    const weighted = data.weight === undefined ? "" : `weighted by ${data.weight}`;
    const isOfLabels = data.task === "detection" && this.#metric(data)[0] !== "outlierShare";
    const sought = isOfLabels ? `with class ${data.positiveClass} as the outliers` : "";
    return [this.options.chooseMetric ? "" : this.#metric(data)[1], sought, weighted, cut]
      .filter(Boolean)
      .join(" ");
  }

  menu(/** @type {Data} */ data) {
    return this.options.chooseMetric
      ? this.viewMenu("metric", "Metric", this.#metrics(data), this.#metric(data)[0])
      : nothing;
  }

  #reveal() {
    revealAtEnd(this.controller, this.options);
    /** @type {HTMLElement} */ (this.renderRoot.querySelector("dl")).focus();
  }

  body(/** @type {Data | undefined} */ data) {
    if (!data) return html`<dl></dl>`;
    const [metric] = this.#metric(data);
    const { looks = 0 } = this.controller.view;
    const baseline = `Always answering ${formatValue(data.usualAnswer)}`;
    const scored = data.parts.map(
      (part) => html`<div data-part=${part.name}>
        <dt>${partTitle(part.name)}</dt>
        <dd class="score">${formatScore(part.model[metric])}</dd>
        <dd class="help" title=${part.baseline ? baseline : nothing}>${part.baseline?.[metric] === undefined ? counted(part.rows, "row") : `baseline ${formatBeside(part.baseline[metric], part.model[metric])}`}</dd>
      </div>`,
    );
    const sealed = sealedCard(this.controller, () => this.#reveal());
    const isRevealed = data.parts.some(({ name }) => name === "test");
    return html`<dl tabindex="-1">${scored}${data.sealedRows > 0 ? sealed : nothing}</dl>
      <p class="help" role="status">${isRevealed ? cautionAfter(looks) : ""}</p>`;
  }

  table(/** @type {Data} */ data) {
    const { parts } = data;
    return {
      columns: ["Metric", ...parts.flatMap(({ name }) => [name, `${name} baseline`])],
      rows: this.#metrics(data).map(([name, title]) => [
        title,
        ...parts.flatMap((part) => [part.model[name], part.baseline?.[name] ?? null]),
      ]),
    };
  }
}
