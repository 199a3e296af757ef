// The warnings about one model's fit.
import { html } from "lit";
import { ControlledElement, define } from "../ui/base.js";
import { warningList } from "../ui/fields.js";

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
    /** @type {{ code: string, message: string }[]} */
    const warnings = (!this.#warnings?.error && this.#warnings?.data) || [];
    const named = warnings.map((warning) => ({ ...warning, message: this.lead + warning.message }));
    return html`<div class="stack" role="status">${warningList(named)}</div>`;
  }
}

define("ks-warnings", Warnings);
