import { scorers } from "../../../js/inspect/index.js";
import { lacking } from "../../engine/worker/lacking.js";
import { cutOf, tunerOf } from "../../engine/worker/threshold.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default function thresholdCurve(run) {
  const tuner = tunerOf(run);
  if (!tuner) throw lacking("threshold chosen by cross-validation");
  const { cvResults, bestThreshold, bestScore, params } = tuner;
  const heightOf = (/** @type {number} */ score) => (params.costs ? 0 - score : score);
  return {
    across: `Threshold on the ${cutOf(run)?.isProbability ? "probability" : "decision value"}`,
    up: params.costs ? "Mean cost of a row" : scorers[String(params.scoring)].title,
    thresholds: cvResults.thresholds,
    heights: cvResults.scores.map(heightOf),
    best: { x: bestThreshold, y: heightOf(bestScore) },
  };
}
