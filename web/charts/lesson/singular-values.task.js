import { KernelscopeError } from "../../../js/inspect/index.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default function singularValues({ predictor: { singular, rank, params } }) {
  if (!singular) throw new KernelscopeError("not-supported", "Only least squares has singular values.");
  return {
    /** @type {number[]} Of the largest. */
    shares: Array.from(singular, (value) => value / singular[0]),
    /** @type {number} */
    rank,
    /** @type {number | null} */
    cutoff: params.tol,
  };
}
