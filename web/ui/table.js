// A table of any length, a page at a time.
import { html, LitElement, nothing } from "lit";
import { formatCount, formatValue } from "../shared/format.js";
import { clamp } from "../shared/numbers.js";
import { base, define } from "./base.js";
import styles from "./table.css";

/** @typedef {{ columns: string[], rows: any[][] }} Rows */

const ROWS_A_PAGE = 50;
const MOST_COLUMNS = 60;

class Table extends LitElement {
  static properties = { label: {}, table: { attribute: false }, page: { state: true } };
  static styles = [base, styles];

  constructor() {
    super();
    this.label = "";
    /** @type {Rows} */
    this.table = { columns: [], rows: [] };
    this.page = 0;
  }

  render() {
    const { rows } = this.table;
    const columns = this.table.columns.slice(0, MOST_COLUMNS);
    const pages = Math.ceil(rows.length / ROWS_A_PAGE);
    const page = clamp(this.page, 0, pages - 1);
    const start = page * ROWS_A_PAGE;
    const shown = rows.slice(start, start + ROWS_A_PAGE);
    const kinds = columns.map((_, j) => (shown.some((row) => typeof row[j] === "number") ? "number" : ""));
    const cell = (/** @type {unknown} */ value) => (value === null ? "" : formatValue(value, 5));
    const turn = (/** @type {string} */ text, /** @type {number} */ to) =>
      html`<button class="quiet" ?disabled=${to < 0 || to >= pages} @click=${() => (this.page = to)}>${text}</button>`;
    return html`
      <div class="scroller" tabindex="0" role="group" aria-label=${this.label}>
        <table>
          <thead>
            <tr>${columns.map((name, j) => html`<th scope="col" class=${kinds[j]}>${name}</th>`)}</tr>
          </thead>
          <tbody>
            ${shown.map((row) => html`<tr>${kinds.map((kind, j) => html`<td class=${kind}>${cell(row[j])}</td>`)}</tr>`)}
          </tbody>
        </table>
      </div>
      ${
        columns.length < this.table.columns.length
          ? html`<p class="help">The first ${MOST_COLUMNS} of ${this.table.columns.length} columns.</p>`
          : nothing
      }
      ${
        pages > 1
          ? html`<div class="row">
              <span class="help">${start + 1}–${start + shown.length} of ${formatCount(rows.length)}</span>
              ${turn("Previous", page - 1)}${turn("Next", page + 1)}
            </div>`
          : nothing
      }`;
  }
}

define("ks-table", Table);
