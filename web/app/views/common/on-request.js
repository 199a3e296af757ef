// A heading that unfolds charts. They take many fits, so they exist only while it is open.
import { html, nothing } from "lit";
import { chart } from "../../../catalog/charts.js";
import { base, ControlledElement, define } from "../../../ui/base.js";
import layouts from "../view.css";
import styles from "./on-request.css";

/** @import { ChartEntry } from "../../../catalog/charts.js" */

class OnRequest extends ControlledElement {
  static properties = { label: {}, charts: { attribute: false }, isOpen: { state: true } };
  static styles = [base, layouts, styles];

  constructor() {
    super();
    this.label = "";
    /** @type {ChartEntry[]} */
    this.charts = [];
    this.isOpen = false;
  }

  render() {
    const toggle = (/** @type {Event} */ { target }) => {
      this.isOpen = /** @type {HTMLDetailsElement} */ (target).open;
    };
    return html`<details @toggle=${toggle}>
      <summary>${this.label}</summary>
      ${this.isOpen ? html`<div class="below">${this.charts.map((entry) => chart(this.controller, entry))}</div>` : nothing}
    </details>`;
  }
}

define("ks-on-request", OnRequest);

/**
 * @param {import("../../../state/controller.js").Controller} controller
 * @param {string} label
 * @param {ChartEntry[]} charts
 */
export const onRequest = (controller, label, charts) =>
  html`<ks-on-request .controller=${controller} .label=${label} .charts=${charts}></ks-on-request>`;
