import { leakingCount, tagsOf } from "../../../js/inspect/index.js";
import { lacking } from "../../engine/worker/lacking.js";
import { featureNames } from "../../engine/worker/projection.js";

/**
 * What the last step that selects features made of each, the best first.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function featureScores({ experiment: { steps }, dataset, fit }) {
  const index = steps.findLastIndex((step) => tagsOf(step).selects);
  if (index < 0) throw lacking("step that selects features");
  const at = fit.steps.length - steps.length + index;
  const selector = /** @type {import("../../../js/inspect/index.js").SelectKBest} */ (fit.steps[at]);
  const kept = selector.getSupport();
  const features = featureNames(dataset, fit.steps.slice(0, at)).map((name, j) => ({
    name,
    score: selector.scores[j],
    pvalue: selector.pvalues[j],
    isKept: kept[j],
  }));
  features.sort((a, b) => b.score - a.score || Number(b.isKept) - Number(a.isKept));
  return { features, isLeak: index < leakingCount(steps) };
}
