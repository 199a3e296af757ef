import {
  goalOf,
  noBaseline,
  SCORED_PARTS,
  scoreAnswers,
  scoreBaseline,
  taskOf,
} from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { tunerOf } from "../../engine/worker/threshold.js";
import { modelOf } from "../../shared/steps.js";

/**
 * Every metric of each part, beside the baseline's. A sealed test set has no entry.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function scores(run) {
  const { dataset, parts, allParts } = run;
  const { steps } = run.experiment;
  const baseline = taskOf(steps)
    ? derived(allParts, `baseline ${run.unsealed}`, () => scoreBaseline(dataset, parts))
    : noBaseline();
  const scored = SCORED_PARTS.flatMap((name) => {
    const part = parts[name];
    return part
      ? {
          name,
          rows: part.y.length,
          model: scoreAnswers(part.y, run.answers(name), dataset, part.weights),
          baseline: baseline[name],
        }
      : [];
  });
  return {
    task: goalOf(steps),
    positiveClass: dataset.positiveClass,
    parts: scored,
    threshold: /** @type {number | undefined} */ (
      tunerOf(run)?.bestThreshold ?? modelOf(run.experiment).threshold
    ),
    weight: dataset.encoding.roles?.weight,
    usualAnswer: baseline.prediction,
    sealedRows: parts.test ? 0 : (allParts.test?.rows.length ?? 0),
  };
}
