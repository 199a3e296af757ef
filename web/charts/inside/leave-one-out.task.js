import { leaveOneOut, withParams } from "../../../js/inspect/index.js";
import { sweepOf } from "../../engine/sweep.js";
import { derived } from "../../engine/worker/cache.js";
import { MOST_FACTORISED, trainingSample } from "../../engine/worker/inside.js";
import { keyOf } from "../../shared/keys.js";
import { modelOf } from "../../shared/steps.js";

const ALPHAS = 55;

/**
 * Kernel ridge's exact leave-one-out error along alpha.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ min?: number, max?: number }} options
 */
export default function leaveOneOutPath(run, options) {
  const { steps } = run.experiment;
  const sample = trainingSample(run, MOST_FACTORISED);
  // Any other model is refused below, in words that say why.
  const own = "alpha" in modelOf({ steps }) ? steps : [{ type: "KernelRidge" }];
  const sweep = sweepOf(own, { ...options, param: "alpha" }, ALPHAS);
  // The curve stays as it is while alpha's own slider moves.
  const key = keyOf([sweep, own === steps ? withParams(steps, { alpha: 1 }) : steps]);
  return derived(sample, key, () => {
    const found = leaveOneOut(run.model, sample.X, sample.y, sweep.xs, { sampleWeight: sample.weights });
    const errors = [...found.meanSquaredErrors];
    const rates = found.accuracies
      ? [{ name: "error rate", ys: Array.from(found.accuracies, (share) => 1 - share) }]
      : [];
    return {
      ...sweep,
      up: "Error",
      curves: [{ name: "squared error", ys: errors }, ...rates],
      best: errors.indexOf(Math.min(...errors.filter(Number.isFinite))),
      degreesOfFreedom: [...found.degreesOfFreedom],
      warnings: found.warnings,
      note: sample.note,
    };
  });
}
