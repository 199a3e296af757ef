// The model, its parameters and the steps before it, all from the library's schemas.

import { html, nothing } from "lit";
import { definitionOf, stepNames, tagsOf, taskOf } from "../../../js/inspect/index.js";
import { modelOf } from "../../shared/steps.js";
import { editAsFormula } from "../../state/acts/formula.js";
import { SCALER, setScaling, setSteps, setTargetTransform } from "../../state/acts/model.js";
import { base, ControlledElement, define, firstClick } from "../../ui/base.js";
import "../../figure/controls.js";
import { formatNumber, labelOf } from "../../shared/format.js";
import { keepModel } from "../../state/first-model.js";
import { isTuckedAway } from "../../state/labels.js";
import { attempt } from "../../state/notices.js";
import { MANY_ROWS, modelsFor, newStep, stepsWithRole, unlabelledModels } from "../../state/presets.js";
import { endsInUnits } from "../../state/target-units.js";
import { actionMenu, checkbox, select } from "../../ui/fields.js";
import { iconButton } from "../../ui/icons.js";
import { approximationOffer, isTooLarge } from "../views/common/approximation.js";
import "./first-model-note.js";
import { kernelFormula } from "./formula.js";
import styles from "./panel.css";
import { wrapperFields } from "./wrapper-fields.js";

/**
 * @import { Step } from "../../../js/inspect/index.js"
 * @import { Watch } from "../../catalog/tasks.js"
 */

/** The table's own preparation imputes and encodes. @param {{ type: string }} step */
const isOffered = (step) => !tagsOf(step).imputes && !tagsOf(step).encodes;

const TARGET_TRANSFORMS = /** @type {const} */ ([
  [undefined, "none"],
  ["standardize", "standardise"],
  ["log", "logarithm"],
]);

class ModelPanel extends ControlledElement {
  static properties = { variant: { attribute: false } };
  static styles = [base, styles];

  /** @type {Watch<"warnings"> | undefined} */
  #warnings;
  /** @type {Watch<"summary"> | undefined} */
  #summary;
  /** @type {Watch<"evidence"> | undefined} */
  #evidence;

  constructor() {
    super();
    /** @type {number | null} Null for the experiment's own model. */
    this.variant = null;
  }

  attach() {
    const options = () => ({ variant: this.variant ?? undefined });
    this.#summary = this.watch({ compute: "summary", needs: ["data", "split"], options });
    this.#warnings = this.watch({ compute: "warnings", options });
    this.#evidence = this.watch({
      compute: "evidence",
      options: () => (this.#isGaussian ? options() : null),
    });
  }

  get #experiment() {
    return this.controller.variant(this.variant ?? undefined);
  }

  get #isGaussian() {
    return Boolean(tagsOf(modelOf(this.#experiment)).likelihood);
  }

  /** Compare has no use for a model without labels, and a table with no target none for any other. */
  get #models() {
    const { data, steps } = this.#experiment;
    const task = data.task ?? (this.#summary?.data?.classes ? "classification" : "regression");
    return [
      ...(data.target === false ? [] : modelsFor(task)),
      ...(this.variant === null || !taskOf(steps) ? unlabelledModels() : []),
    ];
  }

  /** @param {Step[]} steps */
  #setSteps(steps) {
    attempt(() => setSteps(this.controller, steps, this.variant));
  }

  /**
   * @param {number} index
   * @param {boolean} advanced
   */
  #controls(index, advanced) {
    const { steps, data } = this.#experiment;
    const names = Object.entries(definitionOf(steps[index]).schema)
      .filter(([name, param]) => isTuckedAway(name, param) === advanced)
      .map(([name]) => ({
        name: `${stepNames(steps)[index]}__${name}`,
        ...endsInUnits(steps[index], name, data),
      }));
    if (names.length === 0) return nothing;
    return html`<ks-controls class=${"nComponents" in steps[index] ? "long-labels" : nothing} data-step=${index} .controller=${this.controller} .variant=${this.variant} .names=${names}></ks-controls>`;
  }

  /** @param {number} index */
  async #editAsFormula(index) {
    const { controller, variant } = this;
    const { steps } = this.#experiment;
    const name = `${stepNames(steps)[index]}__kernel`;
    await attempt(() => editAsFormula(controller, { name, step: steps[index], variant }));
    /** @type {any} */ (this.renderRoot.querySelector(`[data-step="${index}"]`))?.focusFormula();
  }

  /** @param {number} index */
  #earlierStep(index) {
    const { steps } = this.#experiment;
    const { title } = definitionOf(steps[index]);
    return html`<div class="stack step">
      <div class="row">${title}${iconButton(
        "close",
        `Remove ${title}`,
        firstClick(() => this.#setSteps(steps.toSpliced(index, 1))),
      )}</div>
      ${this.#controls(index, false)} ${kernelFormula(steps[index], () => this.#editAsFormula(index))}
      ${tagsOf(steps[index]).selects ? html`<div>${this.#leak(index)}</div>` : nothing}
    </div>`;
  }

  /** @param {number} index */
  #leak(index) {
    const { steps } = this.#experiment;
    return checkbox("Fit on all rows (a leak)", steps[index].fitOn === "all-rows", (on) =>
      this.#setSteps(steps.with(index, { ...steps[index], fitOn: on ? "all-rows" : "training-rows" })),
    );
  }

  /** The kernel with its numbers, which a Gaussian process may have chosen itself. @param {Step} model */
  #formula(model) {
    const found = this.#isGaussian && !this.#evidence?.error && this.#evidence?.data;
    const edit = () => this.#editAsFormula(this.#experiment.steps.length - 1);
    if (!found) return kernelFormula(model, edit);
    const chosen = model.optimize ? found.settings : {};
    const lines = [
      ...Object.entries(chosen).map(([name, value]) => [`${labelOf(name)}, as fitted`, value]),
      ["log marginal likelihood", found.logMarginalLikelihood],
    ];
    return html`${kernelFormula({ ...model, ...chosen }, edit)}
      <dl>${lines.map(
        ([name, value]) =>
          html`<dt>${name}</dt><dd>${[value]
            .flat()
            .map((one) => formatNumber(one, 4))
            .join(", ")}</dd>`,
      )}</dl>`;
  }

  #approximation() {
    const { controller, variant } = this;
    const rows = this.#summary?.data?.sizes.train ?? 0;
    const isRefused = isTooLarge(this.#warnings?.error);
    // The Fit view makes the offer itself, in place of the picture.
    const isShown = isRefused ? (controller.view.tab ?? "fit") !== "fit" : rows > MANY_ROWS;
    return isShown ? approximationOffer(controller, { variant, rows, isRefused }) : nothing;
  }

  /** @param {Step} model */
  #targetTransform({ targetTransform }) {
    const menu = select("Transform the target", TARGET_TRANSFORMS, targetTransform, (chosen) =>
      attempt(() => setTargetTransform(this.controller, chosen, this.variant)),
    );
    return html`<label class="row target" title="Scores and charts stay in the target's own units.">Transform the target${menu}</label>`;
  }

  render() {
    /** @type {{ steps: Step[], data: any }} */
    const { steps, data } = /** @type {any} */ (this.#experiment);
    const last = steps.length - 1;
    const model = steps[last];
    const isScaled = steps[0].type === SCALER;
    /** @type {(definitions: { type: string, title: string }[]) => [string, string][]} */
    const menu = (definitions) => definitions.map(({ type, title }) => [type, title]);
    const additions = menu(stepsWithRole("transformer").filter(isOffered));
    // A value that is half typed is no change yet, but its box must not be taken away.
    const onInput = (/** @type {Event} */ event) => event instanceof InputEvent && keepModel(this.controller);
    return html`<div class="stack" @input=${onInput}>
      <div class="lead">
        ${select("Model", menu(this.#models), model.type, (type) => this.#setSteps(steps.with(last, newStep(type, data, model))))}
      </div>
      ${this.#approximation()} ${this.#controls(last, false)} ${this.#formula(model)}
      ${checkbox("Scale the features first", isScaled, (on) => attempt(() => setScaling(this.controller, on, this.variant)))}
      ${taskOf(steps) === "regression" ? this.#targetTransform(model) : nothing}
      ${steps.map((_, index) => (index < last && index >= Number(isScaled) ? this.#earlierStep(index) : nothing))}
      ${this.variant === null ? html`<ks-first-model-note .controller=${this.controller}></ks-first-model-note>` : nothing}
      <details>
        <summary>More settings and steps</summary>
        <div class="stack">
          ${actionMenu("Add a step before the model", additions, (type) =>
            this.#setSteps(steps.toSpliced(last, 0, newStep(type, data))),
          )}
          ${wrapperFields(this.controller, this.variant, this.#summary?.data)} ${this.#controls(last, true)}
        </div>
      </details>
    </div>`;
  }
}

define("ks-model-panel", ModelPanel);
