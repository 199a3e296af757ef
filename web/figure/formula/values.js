// A slider for each name in a formula that has no control elsewhere, or one for each feature if the name is a list.

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { schemaOf, traitsOf, usedNames, valueAt } from "../../../js/inspect/index.js";
import { labelOf } from "../../shared/format.js";
import { setBesideKernel } from "../../state/acts/formula.js";
import { asList, middleOf, takesEither, withListsFor } from "../../state/formulas.js";
import { attempt } from "../../state/notices.js";
import { base, ControlledElement, define } from "../../ui/base.js";
import { checkbox } from "../../ui/fields.js";
import "../../ui/slider.js";
import styles from "./editor.css";
import { HeldSpans } from "./spans.js";

/** @import { Param } from "../../../js/inspect/index.js" */

/** A longer list starts folded. */
const FEW_FEATURES = 6;
const MOST_FEATURES = 100;

class FormulaValues extends ControlledElement {
  static properties = { target: { attribute: false }, features: { attribute: false } };
  static styles = [base, styles];

  #spans = new HeldSpans();

  constructor() {
    super();
    /** @type {import("../../state/acts/formula.js").Target} */
    this.target = /** @type {any} */ (undefined);
    /** @type {string[] | undefined} Those that the kernel sees, once they are known. */
    this.features = undefined;
  }

  /** @type {(key: string, value: unknown, gesture?: string) => void} */
  #set(key, value, gesture) {
    attempt(() => setBesideKernel(this.controller, this.target, { [key]: value }, { gesture }));
  }

  /** @type {(id: string, label: string, value: number, param: Param, set: (value: number, gesture: string) => void) => unknown} */
  #slider(id, label, value, param, set) {
    const { name, variant } = this.target;
    return html`<ks-slider
      terse
      .label=${label}
      .help=${param.help}
      .value=${value}
      .span=${this.#spans.of(id, value, param.slider ?? { min: 0, max: 1 })}
      .rule=${{ ...param, expected: param.expected.replace(/, or a list.*/, "") }}
      @slide=${(/** @type {CustomEvent} */ event) => set(event.detail, `${name} ${id} ${variant}`)}
    ></ks-slider>`;
  }

  /**
   * @param {string} name
   * @param {readonly number[]} list
   */
  #list(name, list) {
    const { step } = this.target;
    const key = `kernelParams__${name}`;
    const sliders = list.slice(0, MOST_FEATURES).map((value, j) => {
      const param = schemaOf({ ...step, kernelParams: { [name]: value } })[key];
      const slider = this.#slider(`${name}[${j}]`, `${name}[${j}]`, value, param, (one, gesture) =>
        this.#set(key, list.with(j, one), gesture),
      );
      return html`<div><p class="help">${this.features?.[j]}</p>${slider}</div>`;
    });
    if (list.length <= FEW_FEATURES) return sliders;
    const shown = list.length > MOST_FEATURES ? `the first ${MOST_FEATURES} of ` : "";
    return html`<details><summary>${name}, for ${shown}${list.length} features</summary>${sliders}</details>`;
  }

  /** @param {string} key */
  #control(key) {
    const { step } = this.target;
    const [name, value] = [key.replace("kernelParams__", ""), valueAt(step, key)];
    if (Array.isArray(value)) return this.#list(name, value);
    return this.#slider(key, labelOf(key, step), value, schemaOf(step)[key], (one, gesture) =>
      this.#set(key, one, gesture),
    );
  }

  /** The choice between one number and a list, or the cure for lists that do not suit the features. */
  #shapes() {
    const { step } = this.target;
    const width = this.features?.length ?? 0;
    const names = usedNames(step);
    const given = (/** @type {string} */ name) => step.kernelParams[name];
    if (width > 0 && names.some((name) => (given(name).length ?? width) !== width)) {
      const suit = () => this.#set("kernelParams", withListsFor(step, width).kernelParams);
      return html`<button @click=${suit}>Give each list one number per feature</button>`;
    }
    const free =
      width > 1 && width <= MOST_FEATURES ? names.filter((name) => takesEither(step, name, width)) : [];
    if (free.length === 0 || this.controller.controls) return nothing;
    const choice = (/** @type {string} */ name) =>
      checkbox(name, Array.isArray(given(name)), (isList) =>
        this.#set(`kernelParams__${name}`, isList ? asList(given(name), width) : middleOf(given(name))),
      );
    return html`<div class="row" role="group" aria-labelledby="each">
      <span id="each" class="help">One for each feature:</span>${free.map(choice)}
    </div>`;
  }

  render() {
    const { step } = this.target;
    const { controls } = this.controller;
    // The lab has a control for each of the model's own parameters. A figure has those that its author named.
    const own = controls ? traitsOf(step).params.filter((name) => name in step) : [];
    const isElsewhere = (/** @type {string} */ key) =>
      !Array.isArray(valueAt(step, key)) &&
      controls?.some(({ name }) => `__${key}`.endsWith(`__${name}`) || name.endsWith(`__${key}`));
    const keys = [...usedNames(step).map((name) => `kernelParams__${name}`), ...own];
    return html`${repeat(
      keys.filter((key) => !isElsewhere(key)),
      (key) => key,
      (key) => this.#control(key),
    )}${this.#shapes()}`;
  }
}

define("ks-formula-values", FormulaValues);
