import { html, nothing } from "lit";
import { counted } from "../../../js/inspect/index.js";
import { ChartElement } from "../../drawing/chart-element.js";
import { formatCount } from "../../shared/format.js";
import { ROW_KEYS } from "../../state/controller.js";

/** @typedef {ReturnType<typeof import("./table.task.js").default>} Data */

/** @extends {ChartElement<Data>} */
export default class Table extends ChartElement {
  static title = "Table";
  static needs = ROW_KEYS;

  detail(/** @type {Data} */ { rows, rowCount, featureCount }) {
    const cut = rows.length < rowCount ? `; the first ${formatCount(rows.length)} are shown` : "";
    return `${counted(rowCount, "row")}, ${counted(featureCount, "feature")}${cut}`;
  }

  body(/** @type {Data | undefined} */ data) {
    return html`<div class="plot sheet">${data ? html`<ks-table label="The rows" .table=${data}></ks-table>` : nothing}</div>`;
  }

  table(/** @type {Data} */ data) {
    return data;
  }

  wholeTable() {
    return this.controller.compute("table", { ...this.request(), all: true }, { needs: Table.needs });
  }
}
