import { bareName, bayesSteps, KernelscopeError } from "../../../js/inspect/index.js";
import { axesOf } from "../../engine/tuning.js";
import { searchOf, tuningIn } from "../../engine/worker/search.js";

/**
 * Every step at once, so that the slider need not wait.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ param?: string }} options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function surrogate(run, { param }, work) {
  const tuning = tuningIn(run);
  const axes = axesOf(run.experiment);
  const numeric = axes.filter(({ range }) => range && range[0] < range[1]);
  if (tuning.search.method !== "bayes" || numeric.length === 0)
    throw new KernelscopeError(
      "not-supported",
      "This chart needs a Bayesian search over a range of numbers.",
    );
  const along = numeric.find(({ key }) => key === param || bareName(key) === param) ?? numeric[0];
  const { results, scoring } = await searchOf(run, work);
  const trials = results.map(({ params, meanScore }) => ({ params, score: meanScore }));
  const found = { scores: trials.map(({ score }) => score), key: along.key };
  const beliefs = [];
  for (const belief of bayesSteps(tuning, run.dataset, run.allParts, found)) {
    beliefs.push(belief);
    await work.pause();
  }
  if (beliefs.length === 0) {
    throw new KernelscopeError(
      "not-supported",
      `All ${trials.length} trials were drawn at random, as the first six always are. Allow more trials, or more values.`,
    );
  }
  return { axes, numeric, along, trials, beliefs, scoring };
}
