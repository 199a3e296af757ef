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

/** @type {EventTarget | null} The menu that a key is moving through at this moment. */
let browsed = null;

/**
 * A menu whose choice is an act, such as adding a model. A browser takes each arrow key on a closed menu for a
 * choice, so here the keys only move through it, and Enter chooses.
 * @template T
 * @param {string} label
 * @param {readonly (readonly [T, string])[]} options
 * @param {(value: T) => void} onChoose
 */
export function actionMenu(label, options, onChoose) {
  /** @param {Event} event */
  const reset = (event) => {
    fieldOf(event).value = "";
  };
  /** @param {Event} event */
  const choose = (event) => {
    const { value } = fieldOf(event);
    if (value === "" || browsed === event.currentTarget) return;
    event.preventDefault();
    reset(event);
    onChoose(options[Number(value)][0]);
  };
  /** @param {KeyboardEvent} event */
  const key = (event) => {
    browsed = event.key === "Enter" ? null : event.currentTarget;
    if (browsed) setTimeout(() => (browsed = null));
    if (event.key === "Enter") choose(event);
    if (event.key === "Escape") reset(event);
  };
  return html`<select aria-label=${label} @change=${choose} @keydown=${key} @keypress=${key} @blur=${reset} @pointerdown=${reset}>
    <option value="">${label}…</option>
    ${options.map(([, text], i) => html`<option value=${i}>${text}</option>`)}
  </select>`;
}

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

/**
 * A button that asks for files. The same ones may be chosen again.
 * @param {unknown} label
 * @param {(files: File[]) => void} onChoose
 * @param {{ multiple?: boolean, classes?: string }} options
 */
export function fileButton(label, onChoose, { multiple = false, classes = "" }) {
  const pick = (/** @type {Event} */ event) =>
    /** @type {HTMLElement} */ (fieldOf(event).previousElementSibling).click();
  const choose = (/** @type {Event} */ event) => {
    const input = fieldOf(event);
    onChoose([...(input.files ?? [])]);
    input.value = "";
  };
  return html`<input type="file" ?multiple=${multiple} hidden @change=${choose} /><button class=${classes} @click=${pick}>${label}</button>`;
}
