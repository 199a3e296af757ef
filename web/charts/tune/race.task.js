import { isTuned, KernelscopeError, MOST_TRIALS, RACERS, runRacer } from "../../../js/inspect/index.js";
import { axesOf } from "../../engine/tuning.js";
import { tuningIn } from "../../engine/worker/search.js";
import { shared } from "../../engine/worker/shared.js";
import { clamp } from "../../shared/numbers.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ trials?: number, heat?: number }} options Each heat has another seed.
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function race(run, { trials: wanted = 25, heat = 0 }, work) {
  const tuning = tuningIn(run);
  if (!isTuned(tuning.search))
    throw new KernelscopeError("not-supported", "A race needs a parameter to search.");
  const trials = clamp(wanted, 4, MOST_TRIALS);
  const randomState = (tuning.search.randomState + heat) % 2 ** 32;
  /** @type {Awaited<ReturnType<typeof runRacer>>[]} */
  const lanes = [];
  const data = { lanes, trials, scoring: tuning.search.scoring, axes: axesOf(run.experiment) };
  for (const [at, method] of RACERS.entries()) {
    const racer = { method, trials, randomState };
    const lane = await shared(
      run,
      ["race", tuning, racer],
      work,
      (control) => runRacer(tuning, run.dataset, run.allParts, racer, control),
      ({ done, total }) => work.report((at + done / total) / RACERS.length, data),
    );
    lanes.push(lane);
  }
  return data;
}
