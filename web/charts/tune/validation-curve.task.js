import { pipelineKey, resolveKey, validationCurveAsync } from "../../../js/inspect/index.js";
import { sweepOf } from "../../engine/sweep.js";
import { scoreCurves } from "../../engine/worker/curves.js";

const VALUES = 13;

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Parameters<typeof scoreCurves>[3] & Parameters<typeof sweepOf>[1]} options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function validationCurve(run, options, work) {
  const { steps } = run.experiment;
  const sweep = sweepOf(steps, options, VALUES);
  const { index, name } = resolveKey(steps, sweep.key);
  const { result, ...curves } = await scoreCurves(
    // The curves stay as they are while the parameter's own slider moves.
    run.with({ [sweep.key]: sweep.xs[0] }),
    validationCurveAsync,
    (names) => ({
      paramName: pipelineKey(steps, names, index, name),
      paramRange: sweep.xs,
    }),
    options,
    work,
  );
  return { ...sweep, ...curves };
}
