import { requireProjection } from "../../engine/worker/unlabelled.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @returns {{ shares: number[], eigenvalues: number[] }}
 */
export default function componentShares(run) {
  requireProjection(run);
  const { explainedVarianceRatio, eigenvalues } = run.predictor;
  return { shares: [...explainedVarianceRatio], eigenvalues: [...eigenvalues] };
}
