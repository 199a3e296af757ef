import { checkKernelOf, KernelscopeError, priorDraws } from "../../../js/inspect/index.js";
import { DRAWS, drawnCurves, lineThrough } from "../../engine/worker/line.js";

/**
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
  const curves = drawnCurves(priorDraws(run.model, X, DRAWS));
  return { ...line, curves, up: "f(x)", log: false };
}
