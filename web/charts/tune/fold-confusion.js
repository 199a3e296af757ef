import { html, nothing } from "lit";
import Confusion from "../fit/confusion.js";
import { SEARCH_KEYS } from "./common/search-chart.js";

/** @typedef {import("../../catalog/tasks.js").Answer<"fold-confusion">} Data */

/** @extends {Confusion<Data>} */
export default class FoldConfusion extends Confusion {
  static title = "Confusion, out of fold";
  static needs = SEARCH_KEYS;
  static slow = true;
  /** @type {string[]} */
  static settings = [];

  footer(/** @type {Data} */ { repeatsRows }) {
    return repeatsRows ? html`<p class="help">A row counts as often as it is held out.</p>` : nothing;
  }

  table(/** @type {Data} */ data) {
    const { columns, rows } = super.table(data);
    return {
      columns: [...columns, "Precision", "Recall", "F1"],
      rows: data.report.map((scores, code) => [
        ...rows[code],
        scores.precision,
        scores.recall,
        scores["f1-score"],
      ]),
    };
  }
}
