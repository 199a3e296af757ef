// Controls for an experiment's parameters, made from their schemas. Only those that apply are shown.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { applies, KernelscopeError, traitsOf, valueAt } from "../../js/inspect/index.js";
import { advice } from "../drawing/advice.js";
import { formatNumber } from "../shared/format.js";
import { labelOf, longForm } from "../state/labels.js";
import { choiceName, locate } from "../state/params.js";
import { base, ControlledElement, define } from "../ui/base.js";
import { checkbox, select } from "../ui/fields.js";
import styles from "./controls.css";
import "../ui/slider.js";

/**
 * @import { Place } from "../state/params.js"
 * @import { Control } from "../state/labels.js"
 */

const WHOLE_SPAN = { min: 0, max: 100 };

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
      .map((index) => locate(controller.variant(index), name))
      .find((place) => place && applies(place.param, place.owner));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string} [gesture]
   */
  #set(name, value, gesture) {
    try {
      this.controller.setParams({ [name]: value }, { variant: this.variant, gesture });
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.refusal = error;
    }
  }

  /** @param {Control} control */
  #control({ name, ...own }) {
    const place = this.#locate(name);
    if (!place) return nothing;
    const { param } = place;
    const { label = labelOf(place.name), help = param.help, choices, ...span } = own;
    const value = valueAt(place.owner, place.name);
    const helpLine = html`<p class=${this.terse ? "unseen" : "help"}>${help}</p>`;
    const tooltip = this.terse ? help : nothing;
    if (param.type === "boolean") {
      return html`<div title=${tooltip}>${checkbox(label, value, (on) => this.#set(name, on))}${helpLine}</div>`;
    }
    const isNumeric = param.type === "number" || param.type === "integer" || param.slider;
    if (isNumeric && !choices && !Array.isArray(value)) {
      return html`<ks-slider
        title=${tooltip}
        data-name=${name}
        .label=${label}
        .help=${help}
        .terse=${this.terse}
        .note=${noteOn(place)}
        .value=${value}
        .span=${{ ...spanOf(param), ...span }}
        .rule=${param}
        @slide=${(/** @type {CustomEvent} */ event) => this.#set(name, event.detail, `${name} ${this.variant}`)}
      ></ks-slider>`;
    }
    const values = [...new Set([...(choices ?? param.choices ?? []), value])].filter(
      (one) => one !== "precomputed",
    );
    if (values.length < 2) return nothing;
    const options = values.map((one) => /** @type {const} */ ([one, choiceName(one)]));
    return html`<div class="choice" title=${tooltip}>
      <span aria-hidden="true">${label}</span>${select(label, options, value, (one) => this.#set(name, one))}${helpLine}
    </div>`;
  }

  render() {
    const controls = this.names.map(longForm);
    return html`<div class="controls">
      ${repeat(
        controls,
        ({ name }) => name,
        (control) => this.#control(control),
      )}
      ${advice(this.controller, this.refusal && [this.refusal], { variant: this.variant ?? this.shown, isAlert: true })}
    </div>`;
  }
}

define("ks-controls", Controls);
