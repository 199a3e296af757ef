// Pictures, the same with noise, and what is left of those after the way to the components and back.
import { html, nothing } from "lit";
import { ChartElement } from "../../drawing/chart-element.js";
import { pictureTag } from "../../drawing/pictures.js";
import { formatNumber } from "../../shared/format.js";
import styles from "./denoising.css";

/** @typedef {ReturnType<typeof import("./denoising.task.js").default>} Data */

/** @extends {ChartElement<Data>} */
export default class Denoising extends ChartElement {
  static styles = [ChartElement.styles, styles];
  static title = "Denoising";

  detail(/** @type {Data} */ { part, stages: [, noisy, rebuilt] }) {
    return `${part}: RMSE from ${formatNumber(noisy.error, 2)} to ${formatNumber(rebuilt.error, 2)}`;
  }

  body(/** @type {Data | undefined} */ data) {
    if (!data) return nothing;
    return html`<div class="stages">
      ${data.stages.map(
        ({ name, pictures }) => html`<span class="help">${name}</span>
          <div>${pictures.map((picture, i) => pictureTag(picture, `Row ${data.numbers[i]}, ${name.toLowerCase()}`, 56))}</div>`,
      )}
    </div>`;
  }

  table(/** @type {Data} */ { stages }) {
    return {
      columns: ["Pictures", "Root mean squared error"],
      rows: stages.map(({ name, error }) => [name, error]),
    };
  }
}
