import { weightsOf } from "../../engine/worker/weights.js";

const MOST_OUTPUTS = 8;

/** @param {import("../../engine/worker/run.js").Run} run */
export default function weights(run) {
  const all = weightsOf(run);
  return { ...all, outputs: all.outputs.slice(0, MOST_OUTPUTS), outputCount: all.outputs.length };
}
