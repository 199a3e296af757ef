import { spectrumOf } from "../../../js/inspect/index.js";
import { MOST_FACTORISED, trainingSample } from "../../engine/worker/inside.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default function spectrum(run) {
  const { X, weights, note } = trainingSample(run, MOST_FACTORISED);
  const found = spectrumOf(run.model, X, { sampleWeight: weights });
  /** @type {number | null} */
  const alpha = found.degreesOfFreedom === null ? null : run.predictor.params.alpha;
  return { ...found, alpha, note };
}
