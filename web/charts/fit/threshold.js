// The threshold as a slider. The boundary, the ROC point and the confusion matrix follow it.
import { html, nothing } from "lit";
import { ChartElement } from "../../drawing/chart-element.js";
import "../../ui/slider.js";

/** @extends {ChartElement<import("../../drawing/ranking-chart.js").Data>} */
export default class Threshold extends ChartElement {
  /** @readonly */
  static compute = "ranking";
  static settings = ["epoch"];

  /** @returns {import("../../catalog/tasks.js").Request<"ranking">} */
  request() {
    return { ...super.request(), isRoc: true };
  }

  render() {
    const cut = this.data?.cut;
    if (!cut) return html`${nothing}`;
    const slide = (/** @type {CustomEvent} */ event) =>
      this.controller.setView({ threshold: event.detail }, { gesture: "threshold" });
    return html`<ks-slider
      data-name="threshold"
      label="threshold"
      .help=${`A row is called “${cut.positive}” when its ${cut.isProbability ? "probability" : "decision value"} is above this.`}
      .value=${this.controller.view.threshold ?? cut.threshold}
      .span=${cut.isProbability ? { min: 0, max: 1 } : { min: -2, max: 2 }}
      @slide=${slide}
    ></ks-slider>`;
  }
}
