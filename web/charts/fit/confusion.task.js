import { confusionMatrix, KernelscopeError } from "../../../js/inspect/index.js";
import { judgedPart } from "../../engine/worker/threshold.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ part?: string }} options
 */
export default function confusion(run, options) {
  const { classes } = run.dataset;
  if (!classes)
    throw new KernelscopeError(
      "not-supported",
      "This chart is for classes, and these data have an amount to predict.",
    );
  const part = judgedPart(run, options.part);
  const predicted = run.answers(part).predicted;
  const sampleWeight = run.parts[part]?.weights;
  const counts = confusionMatrix(/** @type {any} */ (run.parts[part]?.y), /** @type {any} */ (predicted), {
    labels: /** @type {any} */ (classes),
    sampleWeight,
  });
  return {
    part,
    labels: classes.map(String),
    counts: counts.toArray(),
    isWeighted: sampleWeight !== undefined,
  };
}
