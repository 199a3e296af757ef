// A search's candidates by rank, with their score on each fold.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { paramsAt } from "../../engine/tuning.js";
import { formatCount, formatScore } from "../../shared/format.js";
import { settingName, valueName } from "../../state/labels.js";
import { Pointing } from "./common/pointing.js";
import {
  adopt,
  candidateInUse,
  candidateTable,
  metricOf,
  noteOn,
  SEARCH_KEYS,
  spreadOf,
  valuesAt,
} from "./common/search-chart.js";
import styles from "./common/tuning.css";

/** @import { Found } from "../../engine/tuning.js" */

const ROWS = 6;
const MORE = 20;
const MOST_FOLDS = 10;

/** A lone fold would only repeat the mean. @param {Found} found */
const listedFolds = ({ folds }) => (folds.length > 1 ? folds.slice(0, MOST_FOLDS) : []);

/** @extends {ChartElement<Found>} */
export default class Candidates extends ChartElement {
  static properties = { extra: { state: true } };
  static styles = [ChartElement.styles, styles];
  static title = "Ranking";
  /** @readonly */
  static compute = "search";
  static needs = SEARCH_KEYS;
  static slow = true;

  /** @type {Pointing} */
  #pointing = new Pointing(this);

  constructor() {
    super();
    this.extra = 0;
  }

  attach() {
    super.attach();
    this.#pointing.attach();
  }

  /** Those that another chart has chosen, or else all. @param {Found} found */
  #listed({ order }) {
    return order.filter((candidate) => this.#pointing.keeps(candidate));
  }

  /** The first few, and the winner wherever it ranks. @param {Found} found */
  #shown(found) {
    return this.#listed(found).filter(
      (candidate, at) => at < this.#count || candidate === found.verdict?.chosen,
    );
  }

  get #count() {
    return (this.options.rows ?? ROWS) + this.extra;
  }

  detail(/** @type {Found} */ found) {
    const folds = found.folds.length > MOST_FOLDS ? ` · the first ${MOST_FOLDS} folds` : "";
    return `${metricOf(found)}${found.verdict ? "" : ", so far"}${folds}${this.#pointing.chosen ? " · those chosen on the axes" : ""}`;
  }

  /**
   * @param {Found} found
   * @param {number} i
   * @param {boolean} isInUse
   */
  #row(found, i, isInUse) {
    const params = paramsAt(found, i);
    const [show, hide] = [i, undefined].map((candidate) => () => this.#pointing.point(candidate));
    const label = isInUse ? "In use" : "Use";
    const note = noteOn(this, found, i);
    return html`<tr data-standing=${found.standings[i]} ?data-pointed=${i === this.#pointing.candidate} ?data-doubtful=${found.doubts.has(i)} @pointerenter=${show} @pointerleave=${hide} @focusin=${show} @focusout=${hide}>
      <td class="number">${found.ranks[i] || ""}</td>
      ${valuesAt(found, i).map((value) => html`<td class="number">${value === undefined ? "" : valueName(value)}</td>`)}
      <td class="number mean">${spreadOf(found.means[i], found.stds[i], found.folds.length)}</td>
      ${found.others.map(({ means }) => html`<td class="number">${formatScore(means[i])}</td>`)}
      ${listedFolds(found).map((scores) => html`<td class="number fold">${formatScore(scores[i])}</td>`)}
      <td class="note" title=${note || nothing}>${note}</td>
      <td class="number">
        <button class="quiet" aria-label="${label}: ${settingName(found, params)}" aria-disabled=${isInUse} @click=${() => isInUse || adopt(this, found, i)}>${label}</button>
      </td>
    </tr>`;
  }

  body(/** @type {Found | undefined} */ found) {
    if (!found) return nothing;
    const inUse = candidateInUse(this, found);
    const folds = listedFolds(found).map((_, fold) => `Fold ${fold + 1}`);
    const score = folds.length > 0 ? "Mean ± SD" : "Validation";
    const numbers = [
      "Rank",
      ...found.axes.map(({ name }) => name),
      score,
      ...found.others.map(({ name }) => name),
      ...folds,
    ];
    return html`<div class="ranking" tabindex="0" role="group" aria-labelledby="title">
      <table>
        <thead>
          <tr>
            ${numbers.map((name) => html`<th scope="col" class="number">${name}</th>`)}
            ${["Note", "Choose"].map((name) => html`<th scope="col"><span class="unseen">${name}</span></th>`)}
          </tr>
        </thead>
        <tbody>${repeat(this.#shown(found), String, (i) => this.#row(found, i, i === inUse))}</tbody>
      </table>
    </div>`;
  }

  footer(/** @type {Found} */ found) {
    const order = this.#listed(found);
    const hasMore = order.length > this.#count;
    if (!hasMore && this.extra === 0) return nothing;
    const toggle = () => (this.extra = hasMore ? this.extra + MORE : 0);
    return html`<div class="row help">
      ${Math.min(order.length, this.#count)} of ${formatCount(order.length)}
      <button class="quiet" @click=${toggle}>${hasMore ? "Show more" : "Show fewer"}</button>
    </div>`;
  }

  table(/** @type {Found} */ found) {
    return candidateTable(this, found);
  }
}
