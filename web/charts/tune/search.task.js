import { candidateCount, DOUBTS, foldCount, sizeOf } from "../../../js/inspect/index.js";
import { axesOf } from "../../engine/tuning.js";
import { derived } from "../../engine/worker/cache.js";
import { searchShowing, tuningIn } from "../../engine/worker/search.js";
import { judge, trueSpread } from "../../engine/worker/verdict.js";
import { keyOf } from "../../shared/keys.js";

/**
 * @import { Candidate } from "../../../js/inspect/index.js"
 * @import { Found } from "../../engine/tuning.js"
 * @import { Run } from "../../engine/worker/run.js"
 */

/**
 * The candidates as columns of numbers, which cost the page little to receive however many there are.
 * @param {Run} run
 * @param {(Candidate | null)[]} results
 * @returns {Found}
 */
function tabulate(run, results) {
  const { steps, search } = tuningIn(run);
  const axes = axesOf(run.experiment);
  /** @param {(result: Candidate) => any} read */
  const column = (read) => Float64Array.from(results, (result) => (result ? read(result) : Number.NaN));
  const means = column(({ meanScore }) => meanScore);
  const ranks = Int32Array.from(column(({ rank }) => rank));
  const height = (/** @type {number} */ i) => (Number.isNaN(means[i]) ? -Number.MAX_VALUE : means[i]);
  const { shuffle, randomState, ...cv } = search.cv;
  return {
    axes,
    places: axes.map(({ key, values }) => {
      const indices = new Map(values?.map((value, at) => [keyOf(value), at]));
      return column(({ params }) => (values ? indices.get(keyOf(params[key])) : params[key]));
    }),
    means,
    stds: column(({ meanScore, stdScore }) => trueSpread(meanScore, stdScore)),
    folds: Array.from({ length: foldCount(search.cv, sizeOf(run.allParts.development)) }, (_, fold) =>
      column(({ foldScores }) => foldScores[fold]),
    ),
    ranks,
    order: Int32Array.from(results.keys())
      .filter((i) => results[i] !== null)
      .sort((a, b) => (ranks[a] > 0 ? ranks[a] - ranks[b] : height(b) - height(a)) || a - b),
    failures: new Map(results.flatMap((result, i) => (result?.error ? [[i, result.error]] : []))),
    doubts: new Map(results.flatMap((result, i) => (result?.doubt ? [[i, DOUBTS[result.doubt.code]]] : []))),
    standings: new Uint8Array(results.length),
    scoring: search.scoring,
    rows: run.allParts.development.rows.length,
    searchKey: keyOf([derived(run.allParts.development, "id", Math.random), steps, { ...search, cv }]),
    shuffleKey: shuffle === false ? "unshuffled" : `seed ${randomState}`,
    verdict: null,
  };
}

/**
 * The search, reported as it fills in.
 * @param {Run} run
 * @param {unknown} _options
 * @param {import("../../engine/worker/serve.js").Work} work
 * @returns {Promise<Found>}
 */
export default async function search(run, _options, work) {
  const { steps, search } = tuningIn(run);
  const summary = await searchShowing(run, work, (progress) =>
    tabulate(run, progress?.results ?? Array(candidateCount(search, steps)).fill(null)),
  );
  const found = tabulate(run, summary.results);
  return { ...found, ...judge(summary, found.axes, steps) };
}
