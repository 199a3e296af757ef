import { scoreModel } from "../../js/experiment/stages/score.js";

/**
 * What an embedded figure tells its host, named as in `runExperiment`'s result.
 * @param {import("../worker/run.js").Run} run
 */
export default function result({ dataset, model, parts }) {
  const { scores, warnings } = scoreModel(model, dataset, parts);
  return { task: dataset.task, scores, warnings: [...dataset.warnings, ...model.warnings, ...warnings] };
}
