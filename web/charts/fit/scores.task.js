import { SCORED_PARTS, scoreAnswers, scoreBaseline } from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { cutOf, predictionsAt } from "../../engine/worker/threshold.js";

/**
 * Every metric of each part, beside the baseline's. A sealed test set has no entry.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ threshold?: number }} [options]
 */
export default function scores(run, { threshold } = {}) {
  const cut = threshold === undefined ? null : cutOf(run, threshold);
  /** @param {(typeof SCORED_PARTS)[number]} name */
  const answersAt = (name) => {
    const answers = run.answers(name);
    return cut ? { ...answers, predicted: /** @type {any} */ (predictionsAt(answers, cut)) } : answers;
  };
  const { dataset, parts, allParts } = run;
  const baseline = derived(allParts, `baseline ${run.unsealed}`, () => scoreBaseline(dataset, parts));
  const scored = SCORED_PARTS.flatMap((name) => {
    const part = parts[name];
    return part
      ? {
          name,
          rows: part.y.length,
          model: scoreAnswers(part.y, answersAt(name), dataset),
          baseline: baseline[name],
        }
      : [];
  });
  return {
    task: dataset.task,
    parts: scored,
    threshold: cut?.threshold,
    usualAnswer: baseline.prediction,
    sealedRows: parts.test ? 0 : (allParts.test?.rows.length ?? 0),
  };
}
