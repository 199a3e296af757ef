// The lab's model beside the experiment's variants, all on the same split.

import { html, nothing } from "lit";
import { goalOf, taskOf } from "../../../js/inspect/index.js";
import { chart } from "../../catalog/charts.js";
import { pictureKind, seriesToken } from "../../drawing/compared-models.js";
import { addVariant, adoptVariant, removeVariant } from "../../state/acts/variants.js";
import { base, ControlledElement, define, firstClick } from "../../ui/base.js";
import { actionMenu } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import "../../figure/warnings.js";
import { attempt } from "../../state/notices.js";
import { modelName } from "../../state/params.js";
import { featureCount, modelsFor } from "../../state/presets.js";
import { onRequest } from "./common/on-request.js";
import styles from "./compare.css";
import layouts from "./view.css";

const MOST_VARIANTS = 7;

class CompareView extends ControlledElement {
  static styles = [base, layouts, styles];

  /** @type {import("../../catalog/tasks.js").Watch<"summary"> | undefined} */
  #summary;

  attach() {
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], first: true });
  }

  /**
   * @param {string} label
   * @param {number} [variant]
   */
  #card(label, variant) {
    const { controller } = this;
    const { variants } = controller;
    const { data, steps } = controller.variant(variant);
    const width = data === controller.experiment.data ? this.#summary?.data?.width : undefined;
    const kind = pictureKind(goalOf(steps), width ?? featureCount(data));
    const token = seriesToken(variant === undefined ? 0 : variant + 1);
    const footer =
      variant === undefined
        ? html`<p class="help">The lab's model: its settings are in the Model panel.</p>`
        : html`<details>
            <summary>Settings</summary>
            <ks-model-panel .controller=${controller} .variant=${variant}></ks-model-panel>
            ${taskOf(steps) === "classification" ? chart(controller, { kind: "threshold", variant }) : nothing}
          </details>
          <div class="row">
            <button class="quiet" aria-label="Use this: ${label}" @click=${firstClick(() => attempt(() => adoptVariant(controller, variant)))}>Use this</button>
            ${
              variants.length > 1
                ? iconButton(
                    "close",
                    `Remove ${label}`,
                    firstClick(() => attempt(() => removeVariant(controller, variant))),
                  )
                : nothing
            }
          </div>`;
    return html`<div class="card" role="group" aria-label=${label} style="border-color:var(--ks-${token})">
      ${chart(controller, { kind, variant, title: label, brief: true })}
      <div class="foot">${footer}</div>
      <ks-warnings .controller=${controller} .variant=${variant}></ks-warnings>
    </div>`;
  }

  render() {
    const { controller } = this;
    const { experiment, variants } = controller;
    const { task } = experiment.data;
    const models = modelsFor(task).map(({ type, title }) => /** @type {const} */ ([type, title]));
    const add = (/** @type {string} */ type) => attempt(() => addVariant(controller, type));
    return html`
      <div class="cards">${this.#card(modelName(experiment.steps))}${variants.map(({ label }, i) => this.#card(label, i))}</div>
      <div class="below">
        <div class="stack">
          ${chart(controller, { kind: "score-table", own: true, chooseMetric: true })}
          ${variants.length < MOST_VARIANTS ? html`<div>${actionMenu("Add a model", models, add)}</div>` : nothing}
        </div>
        ${task === "classification" ? chart(controller, { kind: "roc-overlay", own: true }) : nothing}
      </div>
      ${variants.length > 0 ? onRequest(controller, "Is one really better than another?", [{ kind: "paired-models", own: true }]) : nothing}`;
  }
}

define("ks-compare-view", CompareView);

/** @type {import("../lab/lab.js").View} */
export default {
  title: "Compare",
  order: 4,
  needsLabels: true,
  render: (controller) => html`<ks-compare-view .controller=${controller}></ks-compare-view>`,
};
