// The doubts about one model's fit.
import { html, nothing } from "lit";
import { ControlledElement, define } from "./base.js";
import { warningList } from "./fields.js";

class Warnings extends ControlledElement {
  static properties = { variant: { attribute: false } };

  /** @type {import("../runtime/scheduler.js").Watch | undefined} */
  #doubts;

  constructor() {
    super();
    /** @type {number | undefined} */
    this.variant = undefined;
  }

  attach() {
    this.#doubts = this.watch({ compute: "warnings", options: () => ({ variant: this.variant }) });
  }

  /** @param {import("lit").PropertyValues} changes */
  updated(changes) {
    if (changes.has("variant")) this.controller.refresh();
  }

  render() {
    return html`<div class="stack" role="status">${this.#doubts?.error ? nothing : warningList(this.#doubts?.data)}</div>`;
  }
}

define("ks-warnings", Warnings);
