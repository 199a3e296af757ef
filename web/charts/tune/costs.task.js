import { examineSettings } from "../../../js/inspect/index.js";
import { paramsAt, thinned } from "../../engine/tuning.js";
import { tuningIn } from "../../engine/worker/search.js";
import { shared } from "../../engine/worker/shared.js";
import search from "./search.task.js";

/**
 * @typedef {import("../../engine/tuning.js").Found & { examined: Map<number, Cost> }} Costs
 * @typedef {{ score: number, trainScore: number, seconds: number }} Cost `seconds` is the mean time of one fit.
 */

const MOST_EXAMINED = 120;

/**
 * The search, with what its candidates score on their own training rows and how long they take to fit. A search shares
 * work among candidates, so each is fitted again here on its own.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {unknown} options
 * @param {import("../../engine/worker/serve.js").Work} work
 * @returns {Promise<Costs>}
 */
export default async function costs(run, options, work) {
  const tuning = tuningIn(run);
  const found = await search(run, options, { ...work, report: (share) => work.report(share / 2) });
  const scored = [...found.order].filter((candidate) => !found.failures.has(candidate));
  const candidates = [...new Set([Number(found.verdict?.chosen), ...thinned(scored, MOST_EXAMINED)])];
  const settings = candidates.map((candidate) => paramsAt(found, candidate));
  const { results, times = [] } = await shared(
    run,
    ["costs", tuning],
    work,
    (control) => examineSettings(tuning, settings, run.dataset, run.allParts, control),
    ({ done, total }) => work.report((1 + done / total) / 2),
  );
  const examined = candidates.map((candidate, at) => {
    // Halving has scored most of them on only some of the rows.
    const score = found.rounds ? results[at].meanScore : found.means[candidate];
    return /** @type {const} */ ([
      candidate,
      { score, trainScore: Number(results[at].meanTrainScore), seconds: times[at].meanFitTime },
    ]);
  });
  return {
    ...found,
    examined: new Map(examined.filter(([, { score, trainScore }]) => Number.isFinite(score + trainScore))),
  };
}
