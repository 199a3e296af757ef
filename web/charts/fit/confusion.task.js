import { confusionMatrix, KernelscopeError } from "../../../js/inspect/index.js";
import { cutOf, judgedPart, predictionsAt } from "../../engine/worker/threshold.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ threshold?: number, part?: string }} options
 */
export default function confusion(run, options) {
  const { classes } = run.dataset;
  if (!classes)
    throw new KernelscopeError(
      "not-supported",
      'This chart is for classes. For regression, use "residuals".',
    );
  const part = judgedPart(run, options.part);
  const predicted = predictionsAt(run.answers(part), cutOf(run, options.threshold));
  const counts = confusionMatrix(/** @type {any} */ (run.parts[part]?.y), /** @type {any} */ (predicted), {
    labels: /** @type {any} */ (classes),
  });
  return { part, labels: classes.map(String), counts: counts.toArray() };
}
