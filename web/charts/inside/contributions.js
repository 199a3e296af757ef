// The model's answer at the probe, written out as a sum over training rows, the largest terms first.
import { html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { counted } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { swatch } from "../../drawing/legend.js";
import { pictureTag } from "../../drawing/pictures.js";
import { formatNumber, formatValue } from "../../shared/format.js";
import { sum } from "../../shared/numbers.js";
import { LEADING_TERMS } from "./common/explaining.js";
import { Highlight, PROBE_SETTINGS, sidesOf } from "./common/links.js";
import { writtenSum } from "./common/written-sum.js";
import styles from "./contributions.css";

/** @import { Explanation } from "./common/links.js" */

/** @extends {ChartElement<Explanation>} */
export default class Contributions extends ChartElement {
  static styles = [ChartElement.styles, styles];
  static title = "Contributions";
  static settings = PROBE_SETTINGS;

  #highlight = new Highlight(this);

  attach() {
    super.attach();
    this.#highlight.attach();
  }

  menu(/** @type {Explanation} */ { outputs, output }) {
    if (outputs.length < 2) return nothing;
    const options = outputs.map(({ title }, o) => /** @type {const} */ ([o, title]));
    return this.viewMenu("output", "Sum to explain", options, output);
  }

  body(/** @type {Explanation | undefined} */ explanation) {
    if (!explanation) return nothing;
    const { terms, intercept, total, classes, predicted, probe, level, isLog, isLatent } = explanation;
    const [leading, others] = [terms.slice(0, LEADING_TERMS), terms.slice(LEADING_TERMS)];
    const rest = sum(others.map(({ value }) => value));
    const longest = Math.max(...[terms[0]?.value ?? 0, rest, intercept, total].map(Math.abs)) || 1;
    const sides = sidesOf(this.theme, explanation);
    const written = writtenSum([...leading.map(({ value }) => value), rest, intercept], total);
    /** @type {(value: number, text: string) => unknown} */
    const amount = (value, text) => {
      const share = (50 * Math.abs(value)) / longest;
      const style = {
        width: `${share}%`,
        marginLeft: `${value > 0 ? 50 : 50 - share}%`,
        background: sides[Number(value > 0)].colour,
      };
      return html`<td class="number">${text}</td><td class="bar"><div style=${styleMap(style)}></div></td>`;
    };
    /** @type {(name: string, value: number, text: string) => unknown} */
    const line = (name, value, text) =>
      html`<tr><th scope="row" colspan="3">${name}</th>${amount(value, text)}</tr>`;
    const rows = leading.map(
      ({ row, number, target, weight, similarity, value, picture }, i) => html`<tr
        class=${this.#highlight.rows.includes(row) ? "lit" : ""}
        @pointerenter=${() => this.#highlight.set([row])}
        @pointerleave=${() => this.#highlight.set([])}
      >
        <th scope="row">${classes && swatch(this.theme, { label: "", marker: { code: classes.indexOf(target) } })}${pictureTag(picture, `A ${target}`, 16)} ${number}</th>
        <td class="number">${formatNumber(weight)}</td>
        <td class="number">${formatNumber(similarity)}</td>
        ${amount(value, written.terms[i])}
      </tr>`,
    );
    return html`<table aria-labelledby="title">
        <thead>
          <tr>
            <th scope="col">Row <i>i</i></th>
            <th scope="col" class="number">weight <i>a<sub>i</sub></i></th>
            <th scope="col" class="number">× <i>k</i>(<i>x<sub>i</sub></i>, <i>x</i>)</th>
            <th scope="col" colspan="2">= contribution</th>
          </tr>
        </thead>
        <tbody>
          ${rows} ${others.length > 0 ? line(counted(others.length, "other row"), rest, written.terms[leading.length]) : nothing}
          ${intercept === 0 ? nothing : line("Intercept", intercept, written.terms[leading.length + 1])}
        </tbody>
        <tfoot>${line(classes ? (isLatent ? "Mean log-odds" : "Decision value") : isLog ? "Logarithm of the prediction" : "Prediction", total, written.total)}</tfoot>
      </table>
      <p class="help" role="status">
        ${pictureTag(explanation.picture, "The probe as a picture", 40)}
        ${probe.row ? `For row ${probe.number}` : "At the probe"} the model predicts <b>${formatValue(predicted)}</b>.
        ${classes && `Plus counts ${sides[1].label}.`}
        ${level ? `With its threshold, the answer changes at ${formatNumber(level)}.` : nothing}
        ${level === null ? "The calibration turns this value into a probability, and that decides." : nothing}
      </p>`;
  }

  table(/** @type {Explanation} */ { terms, intercept, total, target }) {
    return {
      columns: ["Row", target, "Weight", "Similarity", "Contribution"],
      rows: [
        ...terms.map((term) => [term.number, term.target, term.weight, term.similarity, term.value]),
        ["Intercept", null, null, null, intercept],
        ["Sum", null, null, null, total],
      ],
    };
  }
}
