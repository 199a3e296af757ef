import { checkKernelOf, KernelscopeError, priorDraws, takeColumns } from "../../../js/inspect/index.js";
import { lineThrough } from "../../engine/worker/line.js";

const DRAWS = 4;

/**
 * The seed is fixed, so the functions bend with a slider and do not jump.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ feature?: string }} options
 */
export default function prior(run, { feature }) {
  const { X, ...line } = lineThrough(run, feature);
  if (!checkKernelOf(run.model, X).positiveDefinite) {
    throw new KernelscopeError(
      "not-supported",
      "Only a kernel has a prior, and along this feature this is not one.",
    );
  }
  const draws = priorDraws(run.model, X, { nSamples: DRAWS, randomState: 0 });
  const curves = Array.from({ length: DRAWS }, (_, k) => ({
    name: `draw ${k + 1}`,
    ys: [...takeColumns(draws, [k]).data],
  }));
  return { ...line, curves, up: "f(x)", log: false };
}
