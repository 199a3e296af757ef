import {
  candidateCount,
  DOUBTS,
  foldCount,
  methodOf,
  scorers,
  sizeOf,
  standardErrorAt,
} from "../../../js/inspect/index.js";
import { axesOf, gridAxesOf, placesIn } from "../../engine/tuning.js";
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
 * Halving has a result for each round that a candidate reached. The page shows each candidate once, with its last.
 * @param {(Candidate | null)[]} results
 * @param {number} count How many are in the first round.
 */
function lastRounds(results, count) {
  const latest = results.slice(0, count);
  const candidateOf = new Map(latest.map((result, candidate) => [result && keyOf(result.params), candidate]));
  /** @type {NonNullable<Found["rounds"]>} */
  const rounds = [];
  for (const [at, result] of results.entries()) {
    if (!result) continue;
    const candidate = at < count ? at : Number(candidateOf.get(keyOf(result.params)));
    rounds[Number(result.iter)] ??= {
      rows: Number(result.nResources),
      count: 0,
      means: new Float64Array(count).fill(Number.NaN),
    };
    const round = rounds[Number(result.iter)];
    round.count++;
    round.means[candidate] = result.meanScore;
    latest[candidate] = result;
  }
  // Without the earlier results of those that went on, the ranks would have gaps.
  const ranks = latest.map((result) => result?.rank ?? 0).sort((a, b) => a - b);
  const closed = new Map([...ranks.entries()].reverse().map(([at, rank]) => [rank, rank && at + 1]));
  return {
    rounds,
    candidates: latest.map((result) => result && { ...result, rank: Number(closed.get(result.rank)) }),
  };
}

/**
 * The candidates as columns of numbers, which cost the page little to receive however many there are.
 * @param {Run} run
 * @param {(Candidate | null)[]} all
 */
function tabulate(run, all) {
  const { steps, search } = tuningIn(run);
  const { rounds, candidates: results } =
    methodOf(search) === "halving"
      ? lastRounds(all, candidateCount(search, steps))
      : { rounds: null, candidates: all };
  const axes = axesOf(run.experiment);
  /** @param {(result: Candidate) => any} read */
  const column = (read) => Float64Array.from(results, (result) => (result ? read(result) : Number.NaN));
  const means = column(({ meanScore }) => meanScore);
  const ranks = Int32Array.from(column(({ rank }) => rank));
  const reached = Int32Array.from(column(({ iter }) => iter));
  const height = (/** @type {number} */ i) => (Number.isNaN(means[i]) ? -Number.MAX_VALUE : means[i]);
  const { shuffle, randomState, ...cv } = search.cv;
  /** @type {Found} */
  const found = {
    axes,
    grids: gridAxesOf(run.experiment),
    places: placesIn(
      axes,
      results.map((result) => result?.params),
    ),
    means,
    stds: column(({ meanScore, stdScore }) => trueSpread(meanScore, stdScore)),
    folds: Array.from({ length: foldCount(search.cv, sizeOf(run.allParts.development)) }, (_, fold) =>
      column(({ foldScores }) => foldScores[fold]),
    ),
    others: [
      ...(search.alsoScoring ?? []).map((name) => ({
        name: scorers[name].title,
        means: column(({ metrics }) => metrics?.[name].meanScore),
      })),
      ...(search.returnTrainScore
        ? [{ name: "Training", means: column(({ meanTrainScore }) => meanTrainScore) }]
        : []),
    ],
    rounds,
    reached,
    ranks,
    order: Int32Array.from(results.keys())
      .filter((i) => results[i] !== null)
      .sort(
        (a, b) =>
          (ranks[a] > 0 ? ranks[a] - ranks[b] : reached[b] - reached[a] || height(b) - height(a)) || a - b,
      ),
    failures: new Map(results.flatMap((result, i) => (result?.error ? [[i, result.error]] : []))),
    doubts: new Map(results.flatMap((result, i) => (result?.doubt ? [[i, DOUBTS[result.doubt.code]]] : []))),
    standings: new Uint8Array(results.length),
    scoring: search.scoring,
    rows: rounds?.at(-1)?.rows ?? run.allParts.development.rows.length,
    searchKey: keyOf([derived(run.allParts.development, "id", Math.random), steps, { ...search, cv }]),
    shuffleKey: shuffle === false ? "unshuffled" : `seed ${randomState}`,
    verdict: null,
  };
  return { found, results };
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
  const summary = await searchShowing(
    run,
    work,
    (progress) => tabulate(run, progress?.results ?? Array(candidateCount(search, steps)).fill(null)).found,
  );
  const { found, results } = tabulate(run, summary.results);
  const candidates = /** @type {Candidate[]} */ (results);
  const placeOf = (/** @type {number} */ index) =>
    candidates.findIndex(({ foldScores }) => foldScores === summary.results[index].foldScores);
  const { standings, verdict } = judge(
    {
      results: candidates,
      best: placeOf(summary.tied[0]),
      chosen: placeOf(summary.bestIndex),
      standardError: standardErrorAt(summary, summary.tied[0]),
      warnings: summary.warnings,
    },
    found.grids,
  );
  // Of those that tie, the one that won comes first.
  const order = Int32Array.of(verdict.best, ...found.order.filter((candidate) => candidate !== verdict.best));
  return { ...found, order, standings, verdict };
}
