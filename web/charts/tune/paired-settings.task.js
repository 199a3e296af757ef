import { bareName, KernelscopeError } from "../../../js/inspect/index.js";
import { pairedScores } from "../../engine/worker/paired.js";
import { searchOf, tuningIn } from "../../engine/worker/search.js";
import { formatValue } from "../../shared/format.js";

const MOST_RIVALS = 12;

/** @param {Record<string, unknown>} params */
const nameOf = (params) =>
  Object.entries(params)
    .map(([key, value]) => `${bareName(key)} ${formatValue(value, 3)}`)
    .join(", ");

/**
 * The search's winner against one of the next best settings or, by default, against the model as it is set.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ rival?: string, inUse?: Record<string, unknown> }} options The name of one of `rivals`; and the model's own
 *   values of the searched parameters, which a search is not told.
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function pairedSettings(run, { rival, inUse = {} }, work) {
  const { cv, scoring } = tuningIn(run).search;
  const { results, bestIndex, bestParams } = await searchOf(run, work);
  const best = run.with(bestParams).experiment.steps;
  const others = results
    .filter(({ meanScore }, index) => index !== bestIndex && !Number.isNaN(meanScore))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_RIVALS)
    .map(({ params }) => ({ name: nameOf(params), steps: run.with(params).experiment.steps }));
  const rivals = [{ name: "the setting in use", steps: run.with(inUse).experiment.steps }, ...others].filter(
    ({ steps }) => JSON.stringify(steps) !== JSON.stringify(best),
  );
  const other = rivals.find(({ name }) => name === rival) ?? rivals[0];
  if (!other) throw new KernelscopeError("not-supported", "The search has no other setting to compare with.");
  return {
    ...(await pairedScores(run, { models: [best, other.steps], scoring, cv }, work)),
    names: [nameOf(bestParams), other.name],
    rivals: rivals.map(({ name }) => name),
  };
}
