// From the scores of a search's candidates to their ranks and the winner.
import { doubtAmong } from "./doubts.js";
import { summarise, TIE } from "./score-table.js";

/**
 * @import { Warning } from "../core/errors.js"
 *
 * @typedef {object} SearchResult
 * @property {Record<string, any>} params
 * @property {Float64Array} foldScores NaN where a fit failed or the score is undefined.
 * @property {number} meanScore NaN if any fold's is.
 * @property {number} stdScore
 * @property {number} rank 1 is best. Tied candidates share a rank, and failed ones come last. 0 until the end.
 * @property {Warning | null} error The first failure.
 * @property {Warning[]} warnings
 * @property {Warning | null} doubt The one among them that says a fit diverged, did not converge or was singular.
 */

/**
 * @param {Pick<SearchResult, "params" | "foldScores" | "error" | "warnings">} candidate
 * @returns {SearchResult}
 */
export const toResult = ({ params, foldScores, error, warnings }) => ({
  params,
  foldScores,
  ...summarise(foldScores),
  rank: 0,
  error,
  warnings,
  doubt: doubtAmong(warnings),
});

/**
 * @param {SearchResult[]} unranked
 * @returns {{ results: SearchResult[], tied: number[] }} `tied` is empty if no candidate has a mean score.
 */
export function rankResults(unranked) {
  const results = unranked.map((result) => ({ ...result }));
  const scored = results.filter(({ meanScore }) => !Number.isNaN(meanScore));
  scored.sort((a, b) => b.meanScore - a.meanScore);
  for (const result of results) result.rank = scored.length + 1;
  let better = 0;
  for (const result of scored) {
    while (scored[better].meanScore - TIE > result.meanScore) better++;
    result.rank = better + 1;
  }
  const tied = scored.length === 0 ? [] : results.flatMap(({ rank }, index) => (rank === 1 ? index : []));
  return { results, tied };
}
