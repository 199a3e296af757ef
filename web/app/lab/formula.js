import { html, nothing } from "lit";
import { formatNumber } from "../../shared/format.js";

/**
 * A step's kernel, with the current numbers in it.
 * @param {Record<string, any>} step
 */
export function kernelFormula({ kernel, gamma, degree, coef0, lengthScale, signalVariance }) {
  const number = (/** @type {number} */ value) => formatNumber(value, 4);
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
        : html`${number(signalVariance)} exp(−‖${x} − ${z}‖² / (2 · ${number(lengthScale)}²))`,
  };
  return forms[kernel] ? html`<p class="formula"><i>k</i>(${x}, ${z}) = ${forms[kernel]()}</p>` : nothing;
}
