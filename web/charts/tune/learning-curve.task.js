import { learningCurveAsync } from "../../../js/inspect/index.js";
import { scoreCurves } from "../../engine/worker/curves.js";

const SHARES = [0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1];

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Parameters<typeof scoreCurves>[3]} options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function learningCurve(run, options, work) {
  const own = () => ({ trainSizes: SHARES, shuffle: true });
  const { result, ...curves } = await scoreCurves(run, learningCurveAsync, own, options, work);
  return { xs: [...result.trainSizes], across: "Training rows", log: false, ...curves };
}
