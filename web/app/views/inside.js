// A kernel model's workings: the sum behind one prediction, the Gram matrix and its eigenvalues.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { tagsOf, taskOf } from "../../../js/inspect/index.js";
import { chart } from "../../catalog/charts.js";
import { advice } from "../../drawing/advice.js";
import { modelOf } from "../../shared/steps.js";
import { setSteps } from "../../state/acts/model.js";
import { attempt } from "../../state/notices.js";
import { USUAL_MODELS, variantWith } from "../../state/presets.js";
import { base, ControlledElement, define } from "../../ui/base.js";
import { fitWarnings } from "./common/fit-warnings.js";
import styles from "./inside.css";
import layouts from "./view.css";

/** @import { Watch } from "../../catalog/tasks.js" */

/** With more training rows than this, a factorisation waits for a pause in a drag. */
const MOST_ROWS_FACTORISED_LIVE = 300;
/** With more than this, a map of the likelihood would take minutes. */
const MOST_MAPPED_ROWS = 2000;

class InsideView extends ControlledElement {
  static styles = [base, layouts, styles];

  /** @type {Watch<"summary"> | undefined} */
  #summary;
  /** @type {Watch<"has-kernel"> | undefined} */
  #model;

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], first: true });
    this.#model = this.watch({ compute: "has-kernel", first: true });
  }

  #offer() {
    const { controller } = this;
    const use = () => {
      const { experiment } = controller;
      const type = USUAL_MODELS[experiment.data.task ?? "regression"];
      attempt(() => setSteps(controller, variantWith(experiment, type).steps));
    };
    return html`<div class="offer">
      <p>This view looks inside a kernel, and the present model has none.</p>
      <p class="help">A linear model's weights are in the Fit view.</p>
      <button class="primary" @click=${use}>Use kernel ridge</button>
    </div>`;
  }

  /** What only a Gaussian process has. @param {number} rows */
  #ofProcess(rows) {
    const { controller } = this;
    const { experiment } = controller;
    if (!tagsOf(modelOf(experiment)).likelihood || rows > MOST_MAPPED_ROWS) return nothing;
    const draws = experiment.data.task === "regression" ? ["prior", "posterior"] : [];
    return ["likelihood", ...draws].map((kind) => chart(controller, kind));
  }

  render() {
    const { controller } = this;
    const [summary, model] = [this.#summary?.data, this.#model?.data];
    const error = this.#model?.error;
    if (error && !model) return html`<div>${advice(controller, [error], { isAlert: true })}</div>`;
    if (!summary || !model) return nothing;
    if (!model.hasKernel) return this.#offer();
    const slow = summary.sizes.train > MOST_ROWS_FACTORISED_LIVE;
    const factorised = (/** @type {string} */ kind) => keyed(slow, chart(controller, { kind, slow }));
    if (!taskOf(controller.experiment.steps))
      return html`<div class="top">${chart(controller, "gram")}<div class="beside">${fitWarnings(controller)}${factorised("spectrum")}</div></div>`;
    return html`<div class="top">
        ${chart(controller, { kind: summary.width === 1 ? "explain-curve" : "explain", choosePlane: true })}
        <div class="beside">${fitWarnings(controller)}${chart(controller, "contributions")}${chart(controller, "gram")}</div>
      </div>
      <div class="below">${this.#ofProcess(summary.sizes.train)}${factorised("spectrum")}${model.hasLeaveOneOut ? factorised("leave-one-out") : nothing}</div>`;
  }
}

define("ks-inside-view", InsideView);

/** @type {import("../lab/lab.js").View} */
export default {
  title: "Inside",
  order: 5,
  render: (controller) => html`<ks-inside-view .controller=${controller}></ks-inside-view>`,
};
