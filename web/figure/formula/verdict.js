// The kernel check in words.
import { html, nothing } from "lit";
import { formatCount, formatNumber, listed } from "../../shared/format.js";

/** @typedef {NonNullable<import("../../catalog/tasks.js").Answer<"kernel-check">["verdict"]>} Verdict */

const MOST_LISTED = 8;

/** @param {{ numbers: number[], weights: number[], value: number }} witness */
function witnessWords({ numbers, weights, value }) {
  const which =
    numbers.length > MOST_LISTED
      ? `${formatCount(numbers.length)} of the rows, with suitable weights w`
      : `${numbers.length > 1 ? "rows" : "row"} ${listed(numbers.map(String))}, with w = ${weights.map((weight) => formatNumber(weight, 2)).join(", ")}`;
  return html`For ${which}, the sum of w<sub>i</sub> w<sub>j</sub> k(x<sub>i</sub>, x<sub>j</sub>) is
    ${formatNumber(value, 2)}. A kernel never gives less than 0.`;
}

/** @param {Verdict | null | undefined} verdict */
export function verdictWords(verdict) {
  if (!verdict) return nothing;
  if (!("symmetric" in verdict))
    return html`<p class="help"><b>A kernel</b> on any rows: it is built from kernels, in ways that always give one.</p>`;
  if (!verdict.symmetric)
    return html`<p class="warning"><b>Not a kernel.</b> It is not symmetric: swapping x and z changes its value.</p>`;
  if (verdict.witness)
    return html`<p class="warning"><b>Not a kernel.</b> ${witnessWords(verdict.witness)}</p>`;
  return html`<p class="help"><b>Passes the kernel check</b> on ${formatCount(verdict.checked)} training rows. That is no
    proof: it may fail on others.</p>`;
}
