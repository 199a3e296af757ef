// A heading that unfolds charts. They take many fits, so they exist only while it is open.
// `view.unfolded` names the first chart of each that is.
import { html, nothing } from "lit";
import { chart } from "../../../catalog/charts.js";
import { base, ControlledElement, define } from "../../../ui/base.js";
import layouts from "../view.css";
import styles from "./on-request.css";

/** @import { ChartEntry } from "../../../catalog/charts.js" */

class OnRequest extends ControlledElement {
  static properties = { label: {}, charts: { attribute: false } };
  static styles = [base, layouts, styles];

  constructor() {
    super();
    this.label = "";
    /** @type {ChartEntry[]} */
    this.charts = [];
  }

  render() {
    const { controller } = this;
    const [first] = this.charts;
    const name = typeof first === "string" ? first : first.kind;
    const { unfolded = [] } = controller.view;
    const isOpen = unfolded.includes(name);
    const toggle = (/** @type {Event} */ event) => {
      event.preventDefault();
      const next = isOpen ? unfolded.filter((other) => other !== name) : [...unfolded, name];
      controller.setView({ unfolded: next.length > 0 ? next : undefined }, { minor: true });
    };
    return html`<details ?open=${isOpen}>
      <summary @click=${toggle}>${this.label}</summary>
      ${isOpen ? html`<div class="below">${this.charts.map((entry) => chart(controller, entry))}</div>` : nothing}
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
