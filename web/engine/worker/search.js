import { KernelscopeError, searchModel } from "../../../js/inspect/index.js";
import { shared } from "./shared.js";

/**
 * @import { Tuning } from "../../../js/inspect/index.js"
 * @import { Run } from "./run.js"
 * @import { Work } from "./serve.js"
 */

const BLANK_MS = 150;

/**
 * @param {Run} run With `search` among its needs.
 * @returns {Tuning}
 */
export function tuningIn({ experiment: { steps, search } }) {
  if (search) return { steps, search };
  throw new KernelscopeError("invalid-experiment", "This chart shows a search, and the experiment has none.");
}

/**
 * The experiment's search, which every chart of it shares.
 * @param {Run} run
 * @param {Work} work
 * @param {(progress: import("./shared.js").Progress) => void} [onProgress]
 */
export function searchOf(run, work, onProgress) {
  const tuning = tuningIn(run);
  /** @param {import("./shared.js").Control} control */
  const start = (control) => searchModel(tuning, run.dataset, run.allParts, control);
  return shared(run, ["search", tuning], work, start, onProgress);
}

/**
 * As `searchOf`, for a chart that can be drawn before the search ends. One fit can take long, and until something is
 * reported the page would show the search before.
 * @param {Run} run
 * @param {Work} work
 * @param {(progress?: import("./shared.js").Progress) => unknown} describe Given nothing until a fit has finished.
 */
export async function searchShowing(run, work, describe) {
  const blank = setTimeout(() => work.report(0, describe()), BLANK_MS);
  try {
    return await searchOf(run, work, (progress) => {
      clearTimeout(blank);
      work.report(progress.done / progress.total, describe(progress));
    });
  } finally {
    clearTimeout(blank);
  }
}

/**
 * The run of a search's winner, refitted on the training and validation rows.
 * @param {Run} run
 * @param {Work} work
 */
export async function bestOf(run, work) {
  const { scoring, bestParams, bestScore } = await searchOf(run, work);
  return Object.assign(run.with(bestParams, true), { search: { scoring, bestParams, bestScore } });
}
