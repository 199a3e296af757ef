// Controls for an experiment's parameters, made from their schemas. Only those that apply are shown.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import {
  applies,
  isFormula,
  isPrecomputed,
  KernelscopeError,
  traitsOf,
  valueAt,
} from "../../js/inspect/index.js";
import { advice } from "../drawing/advice.js";
import { formatNumber } from "../shared/format.js";
import { editAsFormula } from "../state/acts/formula.js";
import { labelOf, longForm } from "../state/labels.js";
import { choiceName, locate } from "../state/params.js";
import { base, ControlledElement, define } from "../ui/base.js";
import { checkbox, select } from "../ui/fields.js";
import styles from "./controls.css";
import "../ui/slider.js";
import "./formula/editor.js";
import { HeldSpans } from "./formula/spans.js";

/**
 * @import { Step } from "../../js/inspect/index.js"
 * @import { Place } from "../state/params.js"
 * @import { Control } from "../state/labels.js"
 */

const WHOLE_SPAN = { min: 0, max: 100 };
/** The last choice in the lab's menu of kernels. */
const OWN_FORMULA = "your own formula";

/**
 * The same value as other books write it.
 * @param {Place} place
 */
function noteOn({ name, owner }) {
  const value = owner[name];
  if (typeof value !== "number") return "";
  if (name === "C") return `λ = 1/C = ${formatNumber(1 / value)}`;
  const isWidth = name === "gamma" && (!("kernel" in owner) || traitsOf(owner).isGaussian);
  return isWidth ? `Width σ = ${formatNumber(Math.SQRT1_2 / Math.sqrt(value), 2)}` : "";
}

/**
 * The range of a parameter that has no slider of its own, such as a tolerance.
 * @param {Place["param"]} param
 */
function spanOf({ slider, type, default: usual }) {
  if (slider) return slider;
  if (!(usual > 0) || (type === "integer" && usual < 100)) return WHOLE_SPAN;
  return { min: usual / 100, max: usual * 100, log: true };
}

class Controls extends ControlledElement {
  static properties = {
    names: { attribute: false },
    variant: { attribute: false },
    shown: { attribute: false },
    terse: { type: Boolean },
    refusal: { state: true },
  };
  static styles = [base, styles];

  #spans = new HeldSpans();

  constructor() {
    super();
    /** @type {(string | Control)[]} */
    this.names = [];
    /** @type {number | null | undefined} As for `Controller.setParams`. */
    this.variant = undefined;
    /** @type {number | undefined} Without `variant`, the one whose values they show. */
    this.shown = undefined;
    /** Whether the help is left to tooltips and screen readers. */
    this.terse = false;
    /** @type {KernelscopeError | null} */
    this.refusal = null;
  }

  changed() {
    this.refusal = null;
    super.changed();
  }

  /** @param {string} name */
  #locate(name) {
    const { controller, variant } = this;
    const variants =
      variant === undefined && this.shown === undefined ? controller.experiment.variants.keys() : [];
    return [variant ?? this.shown, ...variants]
      .flatMap((shown) => {
        const place = locate(controller.variant(shown), name);
        return place ? { ...place, shown } : [];
      })
      .find((place) => applies(place.param, place.owner));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string} [gesture]
   */
  #set(name, value, gesture) {
    try {
      if (value === OWN_FORMULA) this.#editAsFormula(name);
      else this.controller.setParams({ [name]: value }, { variant: this.variant, gesture });
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.refusal = error;
    }
  }

  /** Puts the cursor in the formula's box, once that is drawn. */
  async focusFormula() {
    await this.updateComplete;
    const editor = /** @type {import("lit").LitElement | null} */ (
      this.renderRoot.querySelector("ks-formula-editor")
    );
    await editor?.updateComplete;
    editor?.focus();
  }

  /**
   * Turns a named kernel into its formula.
   * @param {string} name Of the kernel's control.
   */
  #editAsFormula(name) {
    const step = /** @type {Step} */ (this.#locate(name)?.owner);
    editAsFormula(this.controller, { name, step, variant: this.variant });
  }

  /** @param {Control} control */
  #formula({ name, label, choices }) {
    const place = this.#locate(name);
    if (place?.name !== "kernel" || !isFormula(place.owner.kernel) || choices) return nothing;
    const target = { name, step: place.owner, variant: this.variant, shown: place.shown };
    return html`<ks-formula-editor .controller=${this.controller} .target=${target} .label=${label ?? "Kernel formula"}></ks-formula-editor>`;
  }

  /** @param {Control} control */
  #control({ name, ...own }) {
    const place = this.#locate(name);
    if (!place) return nothing;
    const { param } = place;
    const { label = labelOf(place.name, place.owner), help = param.help, choices, ...span } = own;
    const value = valueAt(place.owner, place.name);
    const helpLine = html`<p class=${this.terse ? "unseen" : "help"}>${help}</p>`;
    const tooltip = this.terse ? help : nothing;
    if (param.type === "boolean") {
      return html`<div title=${tooltip}>${checkbox(label, value, (on) => this.#set(name, on))}${helpLine}</div>`;
    }
    const isNumeric = param.type === "number" || param.type === "integer" || param.slider;
    if (isNumeric && !choices && !Array.isArray(value)) {
      const isInFormula = place.name.startsWith("kernelParams__");
      const usual = isInFormula ? this.#spans.of(name, value, spanOf(param)) : spanOf(param);
      return html`<ks-slider
        title=${tooltip}
        data-name=${name}
        .label=${label}
        .help=${help}
        .terse=${this.terse}
        .note=${noteOn(place)}
        .value=${value}
        .span=${{ ...usual, ...span }}
        .rule=${param}
        @slide=${(/** @type {CustomEvent} */ event) => this.#set(name, event.detail, `${name} ${this.variant}`)}
      ></ks-slider>`;
    }
    const isKernel = place.name === "kernel" && !choices;
    const isLab = this.controller.controls === null;
    const chosen = isKernel && isFormula(value) ? OWN_FORMULA : value;
    if (chosen === OWN_FORMULA && !isLab) return html`<div class="caption">${label}${helpLine}</div>`;
    const offered = [...(choices ?? param.choices ?? []), ...(isKernel && isLab ? [OWN_FORMULA] : [])];
    const values = [...new Set([...offered, chosen])].filter((one) => !isPrecomputed(one));
    if (values.length < 2) return nothing;
    const options = values.map((one) => /** @type {const} */ ([one, choiceName(one)]));
    return html`<div class="choice" title=${tooltip}>
      <span aria-hidden="true">${label}</span>${select(label, options, chosen, (one) => this.#set(name, one))}${helpLine}
    </div>`;
  }

  render() {
    const controls = this.names.map(longForm);
    return html`<div class="controls">
      ${repeat(
        controls,
        ({ name }) => name,
        (control) => [this.#control(control), this.#formula(control)],
      )}
      ${advice(this.controller, this.refusal && [this.refusal], { variant: this.variant ?? this.shown, isAlert: true })}
    </div>`;
  }
}

define("ks-controls", Controls);
