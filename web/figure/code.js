// The library code behind a figure, with the values that its controls have now.
import { html, nothing } from "lit";
import { advice } from "../drawing/advice.js";
import { withoutRows } from "../shared/format.js";
import { FIT_KEYS } from "../state/controller.js";
import { ControlledElement, define } from "../ui/base.js";
import { copyable } from "../ui/dialog.js";
import { select } from "../ui/fields.js";
import { subjectOf } from "./layout.js";

class FigureCode extends ControlledElement {
  static properties = { variants: { attribute: false }, chosen: { state: true } };

  /** @type {import("../catalog/tasks.js").Watch<"javascript"> | undefined} */
  #code;

  constructor() {
    super();
    /** @type {number[]} Those on show. */
    this.variants = [];
    this.chosen = 0;
  }

  /** @returns {number | undefined} */
  get #variant() {
    return this.variants.includes(this.chosen) ? this.chosen : this.variants[0];
  }

  attach() {
    const { controller } = this;
    const { hasSearch } = subjectOf(controller);
    const options = () => {
      const { metrics, isDataAlone } = subjectOf(controller);
      const variant = this.#variant;
      const looks = { steps: controller.variant(variant).steps, view: { charts: controller.view.charts } };
      return { ...(hasSearch ? { looks } : controller.viewOf(variant)), variant, metrics, isDataAlone };
    };
    const needs = /** @type {const} */ (["kernelscope", ...FIT_KEYS]);
    this.#code = this.watch({
      compute: "javascript",
      needs: hasSearch ? [...needs, "search"] : needs,
      options,
    });
  }

  updated() {
    this.controller.refresh();
  }

  render() {
    const { variants, controller } = this;
    const variant = this.#variant;
    const { data: code, error } = this.#code ?? {};
    const options = variants.map((i) => /** @type {const} */ ([i, controller.variant(i).label]));
    const menu = select("Variant", options, variant ?? 0, (i) => (this.chosen = i));
    return html`<div class="stack">
      ${variants.length > 1 ? html`<div class="row">Code for ${menu}</div>` : nothing}
      ${error ? advice(controller, [error], { variant }) : code && copyable(code, { label: "JavaScript", shown: withoutRows(code) })}
    </div>`;
  }
}

define("ks-figure-code", FigureCode);
