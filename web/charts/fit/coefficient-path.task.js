import { KernelscopeError } from "../../../js/inspect/index.js";
import { sweepOf } from "../../engine/sweep.js";
import { trace } from "../../engine/worker/sweep.js";
import { weightsOf } from "../../engine/worker/weights.js";

const FITS = 49;
const MOST_CURVES = 60;

/**
 * A linear model's weights along its penalty. With more than two classes, those of the first.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Parameters<typeof sweepOf>[1]} options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function coefficientPath(run, options, work) {
  /** @type {Parameters<typeof trace>[2]} */
  const measure = (model) => {
    const { isDual, names, outputs } = weightsOf(run, model);
    if (isDual)
      throw new KernelscopeError(
        "not-supported",
        "A kernel model has no weight for each feature. Choose a linear one.",
      );
    return Object.fromEntries(names.slice(0, MOST_CURVES).map((name, j) => [name, outputs[0].values[j]]));
  };
  const path = await trace(
    run,
    { ...sweepOf(run.experiment.steps, options, FITS), up: "Weight" },
    measure,
    work,
  );
  const reach = (/** @type {number[]} */ ys) => ys.reduce((sum, y) => sum + Math.abs(y || 0), 0);
  const count = weightsOf(run).names.length;
  return { ...path, curves: path.curves.sort((a, b) => reach(b.ys) - reach(a.ys)), count };
}
