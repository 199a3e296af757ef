// How closely a model on explicit features, the first variant, matches a kernel model, the second.
import { html } from "lit";
import { ChartElement } from "../../drawing/chart-element.js";
import { VARIANT_KEYS } from "../../drawing/compared-models.js";
import { formatNumber } from "../../shared/format.js";
import styles from "../fit/scores.css";

/** @typedef {ReturnType<typeof import("./difference.task.js").default>} Data */

const COLUMNS = ["Features", "Rows", "Largest difference"];

/** @extends {ChartElement<Data>} */
export default class Difference extends ChartElement {
  static styles = [ChartElement.styles, styles];
  static title = "The two outputs, on the training rows";
  static needs = VARIANT_KEYS;
  static spansVariants = true;

  body(/** @type {Data | undefined} */ data) {
    const values = data ? this.table(data).rows[0] : [];
    return html`<dl>${values.map(
      (value, j) => html`<div><dt>${COLUMNS[j]}</dt><dd class="score">${formatNumber(value, 2)}</dd></div>`,
    )}</dl>`;
  }

  table(/** @type {Data} */ { features, rows, largest }) {
    return { columns: COLUMNS, rows: [[features, rows, largest]] };
  }
}
