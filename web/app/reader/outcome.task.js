import { describeFit, runExperiment, scoreBaseline, scoreModel } from "../../../js/inspect/index.js";
import { derived } from "../../engine/worker/cache.js";
import { Run } from "../../engine/worker/run.js";
import { bestOf, searchOf } from "../../engine/worker/search.js";

/**
 * Some sections of `runExperiment`'s result, test scores included: whoever shows them minds the seal.
 * @param {Run} asked
 * @param {{ sections: string[], alone?: { search: unknown } }} options With `alone`, the experiment is run whole and
 *   with that search, for what the charts' own fit does not tell.
 * @param {import("../../engine/worker/serve.js").Work} work
 * @returns {Promise<Record<string, unknown>>}
 */
export default async function outcome({ experiment }, { sections, alone }, work) {
  if (alone) {
    const result = await runExperiment({ ...experiment, ...alone, kernelscope: 1 }, { signal: work.signal });
    return Object.fromEntries(sections.map((name) => [name, Reflect.get(result, name)]));
  }
  const run = new Run(experiment, true);
  const search = experiment.search ? await searchOf(run, work) : null;
  const { model, dataset, parts } = search ? await bestOf(run, work) : run;
  /** @type {Record<string, () => unknown>} */
  const makers = {
    scores: () => derived(model, "scores", () => scoreModel(model, dataset, parts).scores),
    baseline: () => scoreBaseline(dataset, parts),
    fit: () => describeFit(model),
    search: () => search,
  };
  return Object.fromEntries(sections.map((name) => [name, makers[name]()]));
}
