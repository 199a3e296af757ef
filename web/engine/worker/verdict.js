// How far a search's winner stands out from the other candidates.
import { resolveKey, TIE } from "../../../js/inspect/index.js";
import { Standing } from "../tuning.js";

/**
 * @import { SearchSummary, Step } from "../../../js/inspect/index.js"
 * @import { Axis, Verdict } from "../tuning.js"
 */

/** A value drawn at random counts as at the edge within this share of its range. */
const RIM = 0.05;

/**
 * Of the mean of some folds' scores, from their standard deviation with divisor k.
 * @param {{ stdScore: number, foldScores: number[] }} scores
 */
export const standardErrorOf = ({ stdScore, foldScores }) => stdScore / Math.sqrt(foldScores.length - 1);

/**
 * Which end of its axis a value lies at, if the parameter could go on past that end.
 * @param {Axis} axis
 * @param {Step[]} steps
 * @param {any} value
 * @returns {0 | 1 | undefined}
 */
function endOf({ key, values, range, log }, steps, value) {
  // With two values, either one is an end.
  if (!range || (values && new Set(values).size < 3)) return undefined;
  const [low, high, at] = [...range, value].map((one) => (log ? Math.log(one) : one));
  const rim = values ? 0 : RIM * (high - low);
  const end = at <= low + rim ? 0 : at >= high - rim ? 1 : undefined;
  const { param } = resolveKey(steps, key);
  return end === undefined || range[end] === [param.min, param.max][end] ? undefined : end;
}

/**
 * @param {SearchSummary & Pick<Verdict, "warnings">} search
 * @param {Axis[]} axes
 * @param {Step[]} steps
 * @returns {{ standings: Uint8Array, verdict: Verdict }}
 */
export function judge(search, axes, steps) {
  const { results, bestIndex, bestScore, tied, warnings } = search;
  const standardError = standardErrorOf(search);
  const standings = Uint8Array.from(results, ({ meanScore, rank }, i) => {
    if (rank === 1) return i === bestIndex ? Standing.best : Standing.tied;
    return meanScore >= bestScore - standardError - TIE ? Standing.near : 0;
  });
  const edges = axes.flatMap((axis, a) => {
    const ends = tied.map((i) => endOf(axis, steps, results[i].params[axis.key]));
    return ends[0] === undefined ? [] : { axis: a, end: ends[0], tiesInside: ends.includes(undefined) };
  });
  const near = standings.filter(Boolean).length;
  return { standings, verdict: { best: bestIndex, tied: tied.length, near, standardError, edges, warnings } };
}
