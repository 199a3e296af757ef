// From the scores of a search's candidates to their ranks and the winner.
import { doubtAmong } from "./doubts.js";
import { summarise, TIE } from "./score-table.js";

/**
 * @import { Warning } from "../core/errors.js"
 *
 * @typedef {{ foldScores: Float64Array, trainScores?: Float64Array }} FoldScores
 *
 * @typedef {object} Scores By one metric.
 * @property {Float64Array} foldScores NaN where a fit failed or the score is undefined.
 * @property {number} meanScore NaN if any fold's is.
 * @property {number} stdScore
 * @property {number} rank 1 is best. Tied candidates share a rank, and failed ones come last. 0 until the end.
 * @property {Float64Array} [trainScores] On each fold's training rows, with `returnTrainScore`.
 * @property {number} [meanTrainScore]
 * @property {number} [stdTrainScore]
 *
 * @typedef {object} Level Where a result stands in a halving search.
 * @property {number} iter Its round, from 0.
 * @property {number} nResources What that round could spend: usually a number of rows.
 *
 * @typedef {object} Trial
 * @property {Record<string, any>} params
 * @property {Record<string, Scores>} [metrics] By each of several.
 * @property {Warning | null} error The first failure.
 * @property {Warning[]} warnings
 * @property {Warning | null} doubt The one among them that says a fit diverged, did not converge or was singular.
 *
 * @typedef {Trial & Scores & Partial<Level>} SearchResult Its own scores are by the metric that decides.
 */

/**
 * @template From, To
 * @param {Record<string, From> | undefined} metrics
 * @param {(scores: From, name: string) => To} change
 * @returns {{ metrics?: Record<string, To> }} To spread into a result.
 */
export const mapMetrics = (metrics, change) =>
  metrics
    ? { metrics: Object.fromEntries(Object.entries(metrics).map(([name, one]) => [name, change(one, name)])) }
    : {};

/**
 * @param {FoldScores} scores
 * @returns {Scores}
 */
function summarised({ foldScores, trainScores }) {
  const onTrain = trainScores && summarise(trainScores);
  return {
    foldScores,
    ...summarise(foldScores),
    rank: 0,
    ...(onTrain && { trainScores, meanTrainScore: onTrain.meanScore, stdTrainScore: onTrain.stdScore }),
  };
}

/**
 * @param {Pick<Trial, "params" | "error" | "warnings"> & FoldScores & Partial<Level> &
 *   { metrics?: Record<string, FoldScores> }} candidate
 * @returns {SearchResult}
 */
export const toResult = ({ params, iter, nResources, metrics, error, warnings, ...scores }) => ({
  params,
  ...(iter !== undefined && { iter, nResources }),
  ...summarised(scores),
  ...mapMetrics(metrics, summarised),
  error,
  warnings,
  doubt: doubtAmong(warnings),
});

/**
 * A score on a few rows says less than one on many, so each round ranks above all those before it.
 * @param {SearchResult[]} results
 * @param {(result: SearchResult) => Scores} scoresOf
 */
function setRanks(results, scoresOf) {
  const all = results.map((result) => ({ iter: result.iter ?? 0, scores: scoresOf(result) }));
  const scored = all.filter(({ scores }) => !Number.isNaN(scores.meanScore));
  scored.sort((a, b) => b.iter - a.iter || b.scores.meanScore - a.scores.meanScore);
  for (const { scores } of all) scores.rank = scored.length + 1;
  let better = 0;
  for (const { iter, scores } of scored) {
    while (scored[better].iter > iter || scored[better].scores.meanScore - TIE > scores.meanScore) better++;
    scores.rank = better + 1;
  }
}

/**
 * @param {SearchResult[]} unranked
 * @returns {{ results: SearchResult[], tied: number[] }} `tied` is empty if no candidate has a mean score.
 */
export function rankResults(unranked) {
  const results = unranked.map((result) => ({
    ...result,
    ...mapMetrics(result.metrics, (one) => ({ ...one })),
  }));
  setRanks(results, (result) => result);
  for (const name of Object.keys(results[0]?.metrics ?? {}))
    setRanks(results, ({ metrics }) => Object(metrics)[name]);
  const tied = results.flatMap(({ rank, meanScore }, index) =>
    rank === 1 && !Number.isNaN(meanScore) ? index : [],
  );
  return { results, tied };
}
