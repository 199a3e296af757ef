import { diagnose } from "../../../../js/inspect/index.js";

/**
 * What is likeliest to be wrong with the model, or with the search's winner.
 * @param {import("../../../engine/worker/run.js").Run & { search?: { bestScore: number } }} run
 */
export default function diagnosis(run) {
  const { experiment, dataset, parts, model, search } = run;
  return diagnose({
    experiment: { ...experiment, search: experiment.search ?? null },
    dataset,
    parts,
    model,
    answers: { train: run.answers("train"), validation: parts.validation && run.answers("validation") },
    searchScore: search?.bestScore,
  });
}
