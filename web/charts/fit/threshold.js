// A model's threshold as a slider.
import { html, nothing } from "lit";
import { ChartElement } from "../../drawing/chart-element.js";
import { setThreshold, thresholdOf } from "../../state/acts/threshold.js";
import "../../ui/slider.js";

/** @import { Rule } from "../../ui/typed.js" */

/** @type {Rule} */
const ANY = { type: "number", accepts: Number.isFinite, expected: "a number" };
/** @type {Rule} */
const PROBABILITY = {
  type: "number",
  accepts: (value) => typeof value === "number" && value >= 0 && value <= 1,
  expected: "a probability, from 0 to 1",
};

/** @extends {ChartElement<import("./threshold.task.js").Scale>} */
export default class Threshold extends ChartElement {
  static settings = ["epoch"];

  render() {
    const { controller, data, options } = this;
    if (!data || this.answer?.error) return html`${nothing}`;
    return html`<ks-slider
      data-name="threshold"
      label="threshold"
      .help=${`A row is called “${data.positive}” when its ${data.isProbability ? "probability" : "decision value"} is at least this.`}
      .value=${thresholdOf(controller, options.variant, data.tuned)}
      .span=${data.span}
      .rule=${data.isProbability ? PROBABILITY : ANY}
      @slide=${(/** @type {CustomEvent} */ event) => setThreshold(controller, event.detail, options.variant)}
    ></ks-slider>`;
  }
}
