import { html, nothing } from "lit";
import { isFormula, isPrecomputed } from "../../../js/inspect/index.js";
import { formatNumber } from "../../shared/format.js";
import { icon, iconButton } from "../../ui/icons.js";

/**
 * A step's named kernel, with the current numbers in it, and the way to edit it.
 * @param {Record<string, any>} step
 * @param {(event: Event) => void} onEdit
 */
export function kernelFormula({ kernel, gamma, degree, coef0, lengthScale, signalVariance }, onEdit) {
  if (!kernel || isPrecomputed(kernel) || isFormula(kernel)) return nothing;
  /** @type {(value: number | number[], symbol?: string) => unknown} A value for each class is shown as its symbol. */
  const number = (value, symbol) => (Array.isArray(value) ? html`<i>${symbol}</i>` : formatNumber(value, 4));
  const [x, z] = [html`<i>x</i>`, html`<i>z</i>`];
  const scale = typeof gamma === "number" ? number(gamma) : html`<i>γ</i>`;
  const affine = () => html`(${scale} ${x}·${z} ${coef0 < 0 ? "−" : "+"} ${number(Math.abs(coef0))})`;
  /** @type {Record<string, () => unknown>} */
  const forms = {
    linear: () => html`${x}·${z}`,
    poly: () => html`${affine()}<sup>${degree}</sup>`,
    sigmoid: () => html`tanh${affine()}`,
    laplacian: () => html`exp(−${scale} ‖${x} − ${z}‖₁)`,
    rbf: () =>
      lengthScale === undefined
        ? html`exp(−${scale} ‖${x} − ${z}‖²)`
        : html`${number(signalVariance, "σ²")} exp(−‖${x} − ${z}‖² / (2 · ${number(lengthScale, "ℓ")}²))`,
  };
  const label = "Edit as a formula";
  return forms[kernel]
    ? html`<p class="formula"><span><i>k</i>(${x}, ${z}) = ${forms[kernel]()}</span>${iconButton("pen", label, onEdit)}</p>`
    : html`<button class="quiet" @click=${onEdit}>${icon("pen")}${label}</button>`;
}
