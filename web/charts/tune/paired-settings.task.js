import { KernelscopeError } from "../../../js/inspect/index.js";
import { axesOf } from "../../engine/tuning.js";
import { pairedScores } from "../../engine/worker/paired.js";
import { searchOf, tuningIn } from "../../engine/worker/search.js";
import { settingName } from "../../state/labels.js";

const MOST_RIVALS = 12;

/**
 * The search's winner against one of the next best settings or, by default, against the model as it is set.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ rival?: string, inUse?: import("../../../js/inspect/index.js").Step[] }} options The name of one of `rivals`;
 *   and the steps as they are set, since a search is not told the values that it overrides.
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function pairedSettings(run, { rival, inUse = run.experiment.steps }, work) {
  const { cv, scoring } = tuningIn(run).search;
  const { results, bestIndex, bestParams } = await searchOf(run, work);
  const axes = axesOf(run.experiment);
  const best = run.with(bestParams).experiment.steps;
  const others = results
    .filter(
      ({ meanScore, iter }, index) =>
        index !== bestIndex && iter === results[bestIndex].iter && !Number.isNaN(meanScore),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_RIVALS)
    .map(({ params }) => ({ name: settingName({ axes }, params), steps: run.with(params).experiment.steps }));
  const rivals = [{ name: "The setting in use", steps: inUse }, ...others].filter(
    ({ steps }) => JSON.stringify(steps) !== JSON.stringify(best),
  );
  const other = rivals.find(({ name }) => name === rival) ?? rivals[0];
  if (!other) throw new KernelscopeError("not-supported", "The search has no other setting to compare with.");
  return {
    ...(await pairedScores(run, { models: [best, other.steps], scoring, cv }, work)),
    names: [settingName({ axes }, bestParams), other.name],
    rivals: rivals.map(({ name }) => name),
  };
}
