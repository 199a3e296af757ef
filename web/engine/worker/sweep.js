// One fit for each value of a parameter.
import { fitModel, KernelscopeError, withParams } from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { withModelThreshold } from "../../shared/steps.js";
import { derived } from "./cache.js";

/** Only a sweep that is slower than this is drawn as it grows. */
const REPORT_MS = 250;

/**
 * @template Sweep
 * @param {import("./run.js").Run} run
 * @param {Sweep & { key: string, xs: number[] }} sweep
 * @param {(model: import("../../../js/inspect/index.js").Pipeline) => Record<string, number>} measure Each curve's height.
 * @param {import("./serve.js").Work} work
 */
export async function trace({ experiment: { steps }, dataset, allParts }, sweep, measure, work) {
  // No loss or weight depends on the threshold.
  const stepsAt = (/** @type {number} */ x) =>
    withParams(withModelThreshold(steps, undefined), { [sweep.key]: x });
  // Kept, since the curves stay as they are while that parameter's own slider moves.
  /** @type {(Record<string, number> | KernelscopeError)[]} */
  const heights = derived(allParts, keyOf([sweep, stepsAt(sweep.xs[0])]), () => []);
  const result = () => {
    const names = Object.keys(heights.findLast((one) => !(one instanceof Error)) ?? {});
    const curves = names.map((name) => ({
      name,
      ys: heights.map((one) => (one instanceof Error ? Number.NaN : one[name])),
    }));
    return { ...sweep, curves };
  };
  let reportedAt = performance.now();
  while (heights.length < sweep.xs.length) {
    try {
      heights.push(measure(fitModel(stepsAt(sweep.xs[heights.length]), dataset, allParts)));
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      heights.push(error);
    }
    if (performance.now() - reportedAt > REPORT_MS) {
      work.report(heights.length / sweep.xs.length, result());
      reportedAt = performance.now();
    }
    await work.pause();
  }
  if (heights.every((one) => one instanceof Error)) throw heights[0];
  return result();
}
