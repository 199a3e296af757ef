// The library code behind a figure, with the values that its controls have now.
import { html, nothing } from "lit";
import { KernelscopeError, toJavaScript } from "../../js/inspect/index.js";
import { withoutRows } from "../shared/format.js";
import { ControlledElement, define } from "../ui/base.js";
import { copyable } from "../ui/dialog.js";
import { select } from "../ui/fields.js";

class FigureCode extends ControlledElement {
  static properties = { variants: { attribute: false }, chosen: { state: true } };

  constructor() {
    super();
    /** @type {number[]} Those on show. */
    this.variants = [];
    this.chosen = 0;
  }

  /** @param {number | undefined} variant */
  #code(variant) {
    try {
      const code = toJavaScript({ ...this.controller.variant(variant), variants: [] });
      return copyable(code, { label: "JavaScript", shown: withoutRows(code) });
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      return html`<p class="warning">${error.message}</p>`;
    }
  }

  render() {
    const { variants, controller } = this;
    const variant = variants.includes(this.chosen) ? this.chosen : variants[0];
    const options = variants.map((i) => /** @type {const} */ ([i, controller.variant(i).label]));
    const menu = select("Variant", options, variant, (i) => (this.chosen = i));
    return html`<div class="stack">
      ${variants.length > 1 ? html`<div class="row">Code for ${menu}</div>` : nothing}${this.#code(variant)}
    </div>`;
  }
}

define("ks-figure-code", FigureCode);
