import { scoreModel } from "../../../js/inspect/index.js";

/**
 * What an embedded figure tells its host, named as in `runExperiment`'s result.
 * @param {import("../../engine/worker/run.js").Run & { search?: object }} run
 */
export default function result({ dataset, model, parts, search }) {
  const { scores, warnings } = scoreModel(model, dataset, parts);
  const all = [...dataset.warnings, ...model.warnings, ...warnings];
  return { task: dataset.task, scores, search: search ?? null, warnings: all };
}
