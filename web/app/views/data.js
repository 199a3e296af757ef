import { html, nothing } from "lit";
import { datasets } from "../../../js/inspect/index.js";
import { chart } from "../../catalog/charts.js";
import { advice } from "../../drawing/advice.js";
import { base, ControlledElement, define } from "../../ui/base.js";
import styles from "./view.css";

/** The rows, with no model. */
class RowsView extends ControlledElement {
  static styles = [base, styles];

  /** @type {import("../../catalog/tasks.js").Watch<"summary"> | undefined} */
  #summary;

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"] });
  }

  render() {
    const { controller } = this;
    const credit = datasets[controller.experiment.data.dataset ?? ""]?.credit;
    return html`
      <div class="top">
        ${chart(controller, { kind: "scatter", choosePlane: true })}
        <div class="beside">
          ${advice(controller, this.#summary?.data?.warnings)} ${controller.experiment.data.target === false ? nothing : chart(controller, "balance")} ${chart(controller, "table")}
          ${credit ? html`<p class="help">Source: ${credit}.</p>` : nothing}
        </div>
      </div>
      ${chart(controller, { kind: "correlation", target: true })}`;
  }
}

define("ks-data-view", RowsView);

/** @type {import("../lab/lab.js").View} */
export default {
  title: "Data",
  order: 2,
  render: (controller) => html`<ks-data-view .controller=${controller}></ks-data-view>`,
};
