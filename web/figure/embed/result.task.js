import { goalOf, scoreModel } from "../../../js/inspect/index.js";

/**
 * What an embedded figure tells its host, named as in `runExperiment`'s result.
 * @param {import("../../engine/worker/run.js").Run & { search?: object }} run
 */
export default function result(run) {
  if (run.experiment.steps.length === 0) return { task: null, scores: null, search: null, warnings: [] };
  const { dataset, model, parts, search } = run;
  const { scores, warnings } = scoreModel(model, dataset, parts);
  const all = [...dataset.warnings, ...model.warnings, ...warnings];
  return { task: goalOf(run.experiment.steps), scores, search: search ?? null, warnings: all };
}
