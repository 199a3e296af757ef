// How far a search's winner stands out from the other candidates.
import { resolveKey, TIE } from "../../../js/inspect/index.js";
import { Standing } from "../tuning.js";

/**
 * @import { SearchSummary, Step } from "../../../js/inspect/index.js"
 * @import { Axis, Verdict } from "../tuning.js"
 */

/** A value drawn at random counts as at the edge within this share of its range. */
const RIM = 0.05;
/** A lead of less than this share of a standard error is as good as a tie. */
const FLAT = 0.01;

/**
 * Equal scores leave a standard deviation of rounding error, such as 1.1e-16.
 * @param {number} mean
 * @param {number} std
 */
export const trueSpread = (mean, std) => (std <= TIE * Math.abs(mean) ? 0 : std);

/**
 * Of the mean of some folds' scores, from their standard deviation with divisor k.
 * @param {{ bestScore: number, stdScore: number, foldScores: number[] }} scores
 */
export const standardErrorOf = ({ bestScore, stdScore, foldScores }) =>
  trueSpread(bestScore, stdScore) / Math.sqrt(Math.max(1, foldScores.length - 1));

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
  const { params, doubt } = results[bestIndex];
  const asGood = results.filter(({ meanScore }) => meanScore >= bestScore - FLAT * standardError - TIE);
  // Nothing points beyond an edge if a setting inside does as well, or if the winner's own score is in doubt.
  const edges = (doubt ? [] : axes).flatMap((axis) => {
    const end = endOf(axis, steps, params[axis.key]);
    const isFlat = asGood.some((other) => endOf(axis, steps, other.params[axis.key]) !== end);
    return end === undefined || isFlat ? [] : { key: axis.key, name: axis.name, end };
  });
  const verdict = {
    best: bestIndex,
    tied: tied.length,
    near: standings.filter(Boolean).length,
    standardError,
    edges,
    warnings,
  };
  return { standings, verdict };
}
