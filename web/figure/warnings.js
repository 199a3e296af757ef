// The warnings about one model's fit.
import { html } from "lit";
import { advice } from "../drawing/advice.js";
import { ControlledElement, define } from "../ui/base.js";

class Warnings extends ControlledElement {
  static properties = { variant: { attribute: false }, lead: {} };

  /** @type {import("../catalog/tasks.js").Watch<"warnings"> | undefined} */
  #warnings;

  constructor() {
    super();
    /** @type {number | undefined} */
    this.variant = undefined;
    /** Goes before each, to say whose it is. */
    this.lead = "";
  }

  attach() {
    this.#warnings = this.watch({ compute: "warnings", options: () => ({ variant: this.variant }) });
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (changes.has("variant")) this.controller.refresh();
  }

  render() {
    const { controller, variant, lead } = this;
    const warnings = this.#warnings?.error ? [] : this.#warnings?.data;
    return html`<div class="stack" role="status">${advice(controller, warnings, { variant, lead })}</div>`;
  }
}

define("ks-warnings", Warnings);
