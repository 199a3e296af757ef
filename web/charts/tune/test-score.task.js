import { resolveScoring, scoreWith, scoringFor } from "../../../js/inspect/index.js";
import { tuningIn } from "../../engine/worker/search.js";

/**
 * The score on the test rows, by the search's own metric. It is null while they are sealed.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function testScore(run) {
  const { dataset } = run;
  const { test } = run.parts;
  const rows = run.allParts.test?.rows.length ?? 0;
  if (!test) return { rows, score: null };
  const model = /** @type {any} */ (run.model);
  const scoring = resolveScoring(scoringFor(tuningIn(run).search.scoring, dataset), model, dataset.y);
  return { rows, score: scoreWith(scoring, model, test.X, test.y, test.weights) };
}
