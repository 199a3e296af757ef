// How far a search's winner stands out from the other candidates.
import { TIE } from "../../../js/inspect/index.js";
import { isInGrid, Standing } from "../tuning.js";

/**
 * @import { Candidate } from "../../../js/inspect/index.js"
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
 * Which end of its axis a value lies at, if the parameter could go on past that end.
 * @param {Axis} axis
 * @param {any} value
 * @returns {0 | 1 | undefined}
 */
function endOf({ values, range, log, limits }, value) {
  // With two values, either one is an end.
  if (!range || (values && new Set(values).size < 3)) return undefined;
  const [low, high, at] = [...range, value].map((one) => (log ? Math.log(one) : one));
  const rim = values ? 0 : RIM * (high - low);
  const end = at <= low + rim ? 0 : at >= high - rim ? 1 : undefined;
  return end === undefined || range[end] === limits[end] ? undefined : end;
}

/**
 * @param {Pick<Verdict, "best" | "chosen" | "standardError" | "warnings"> & { results: Candidate[] }} search
 * @param {Axis[][]} grids
 * @returns {{ standings: Uint8Array, verdict: Verdict }}
 */
export function judge({ results, best, chosen, standardError, warnings }, grids) {
  const { meanScore: bestScore, params, doubt, iter } = results[best];
  /** @type {(result: Candidate, errors: number) => boolean} */
  const isWithin = (result, errors) =>
    result.iter === iter && result.meanScore >= bestScore - errors * standardError - TIE;
  const standings = Uint8Array.from(results, (result, i) => {
    if (result.rank === 1) return i === best ? Standing.best : Standing.tied;
    return isWithin(result, 1) ? Standing.near : 0;
  });
  const asGood = results.filter((result) => isWithin(result, FLAT));
  const grid = Math.max(
    0,
    grids.findIndex((axes) => isInGrid(axes, params)),
  );
  // Nothing points beyond an edge if a setting inside does as well, or if the winner's own score is in doubt.
  const edges = (doubt ? [] : grids[grid]).flatMap((axis) => {
    const end = endOf(axis, params[axis.key]);
    const isFlat = asGood.some((other) => endOf(axis, other.params[axis.key]) !== end);
    return end === undefined || isFlat ? [] : { key: axis.key, name: axis.name, end, grid };
  });
  const verdict = {
    best,
    chosen,
    tied: results.filter(({ rank }) => rank === 1).length,
    near: standings.filter(Boolean).length,
    standardError,
    edges,
    warnings,
  };
  return { standings, verdict };
}
