// Small form controls, as templates.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { fieldOf } from "./base.js";

/**
 * @template T
 * @param {string} label
 * @param {readonly (readonly [T, string])[]} options Values and what they are called.
 * @param {T} value
 * @param {(value: T) => void} onChange
 */
export const select = (label, options, value, onChange) => html`
  <select
    aria-label=${label}
    @change=${(/** @type {Event} */ event) => onChange(options[Number(fieldOf(event).value)][0])}
  >
    ${options.map(([option, text], i) => html`<option value=${i} .selected=${live(option === value)}>${text}</option>`)}
  </select>`;

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export const checkbox = (label, checked, onChange) => html`
  <label class="row">
    <input
      type="checkbox"
      .checked=${live(checked)}
      @change=${(/** @type {Event} */ event) => onChange(fieldOf(event).checked)}
    />${label}
  </label>`;

/** @param {readonly { message: string }[] | undefined} warnings */
export const warningList = (warnings) =>
  warnings?.map(({ message }) => html`<p class="warning">${message}</p>`);
