// The doubts about one model's fit.
import { html } from "lit";
import { ControlledElement, define } from "../ui/base.js";
import { warningList } from "../ui/fields.js";

class Warnings extends ControlledElement {
  static properties = { variant: { attribute: false }, lead: {} };

  /** @type {import("../engine/scheduler.js").Watch | undefined} */
  #doubts;

  constructor() {
    super();
    /** @type {number | undefined} */
    this.variant = undefined;
    /** Goes before each, to say whose it is. */
    this.lead = "";
  }

  attach() {
    this.#doubts = this.watch({ compute: "warnings", options: () => ({ variant: this.variant }) });
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (changes.has("variant")) this.controller.refresh();
  }

  render() {
    /** @type {{ code: string, message: string }[]} */
    const doubts = (!this.#doubts?.error && this.#doubts?.data) || [];
    const named = doubts.map((doubt) => ({ ...doubt, message: this.lead + doubt.message }));
    return html`<div class="stack" role="status">${warningList(named)}</div>`;
  }
}

define("ks-warnings", Warnings);
