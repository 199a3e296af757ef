import {
  foldCount,
  nestedScore,
  shuffledScores,
  sizeOf,
  standardErrorAt,
} from "../../../js/inspect/index.js";
import { searchOf, tuningIn } from "../../engine/worker/search.js";
import { shared } from "../../engine/worker/shared.js";

/**
 * @import { Nested, Search, Shuffled } from "../../../js/inspect/index.js"
 *
 * @typedef {object} Honesty
 * @property {string} scoring
 * @property {number} candidates
 * @property {{ foldScores: number[], meanScore: number, standardError: number }} best
 * @property {Nested} [nested]
 * @property {Shuffled} [shuffled]
 * @property {import("../../../js/inspect/index.js").Warning[]} warnings
 */

/**
 * The search's best score, beside its nested score and its best scores on shuffled labels.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Pick<Search, "nested" | "permutations">} checks
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default async function honesty(run, { nested, permutations }, work) {
  const { dataset, allParts } = run;
  const { steps, search } = tuningIn(run);
  const found = await searchOf(run, work);
  const { foldScores, bestScore } = found;
  /** @type {Honesty} */
  const data = {
    scoring: search.scoring,
    candidates: found.results.filter(({ iter }) => !iter).length,
    best: { foldScores, meanScore: bestScore, standardError: standardErrorAt(found, found.bestIndex) },
    warnings: [],
  };
  const outer = nested ? foldCount(nested, sizeOf(allParts.development)) : 0;
  /** @type {(before: number, count: number) => (progress: { done: number, total: number }) => void} */
  const reporter =
    (before, count) =>
    ({ done, total }) =>
      work.report((before + (count * done) / total) / (outer + permutations), data);
  if (nested) {
    const tuning = { steps, search: { ...search, nested } };
    const { warnings, ...result } = await shared(
      run,
      ["nested", tuning],
      work,
      (control) => nestedScore(tuning, dataset, allParts, control),
      reporter(0, outer),
    );
    data.nested = result;
    data.warnings.push(...warnings);
  }
  if (permutations > 0) {
    const tuning = { steps, search: { ...search, permutations } };
    const { warnings, ...result } = await shared(
      run,
      ["shuffled", tuning],
      work,
      (control) => shuffledScores(tuning, dataset, allParts, bestScore, control),
      reporter(outer, permutations),
    );
    data.shuffled = result;
    data.warnings.push(...warnings);
  }
  return data;
}
