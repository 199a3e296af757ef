// How much each parameter of a search matters: the share of the variance in the candidates' ranks that its value alone
// explains. Ranks, because one wild score would otherwise be all the variance.
import { sum } from "../../../shared/numbers.js";

/** @import { Axis, Found } from "../../../engine/tuning.js" */

/** A group of fewer candidates would explain mostly chance. */
const LEAST_GROUP = 4;
const MOST_GROUPS = 8;

/**
 * From 0 for the worst. Equal scores share their mean rank, and a failure is below all.
 * @param {number[]} scores
 */
function midRanks(scores) {
  const heights = scores.map((score) =>
    Number.isNaN(score) ? -Number.MAX_VALUE : Number(score.toPrecision(12)),
  );
  const sorted = heights.toSorted((a, b) => a - b);
  const last = new Map(sorted.map((height, at) => [height, at]));
  const first = new Map([...sorted.entries()].reverse().map(([at, height]) => [height, at]));
  return heights.map((height) => (Number(first.get(height)) + Number(last.get(height))) / 2);
}

/**
 * The ranks, grouped by value; or, of a number with too many values, into runs of equal length.
 * @param {Axis} axis
 * @param {{ place: number, rank: number }[]} trials
 */
function grouped({ range }, trials) {
  const levels = [...new Set(trials.map(({ place }) => place))].sort((a, b) => a - b);
  const most = Math.floor(trials.length / LEAST_GROUP);
  const count =
    range && levels.length > trials.length / 2 ? Math.max(2, Math.min(MOST_GROUPS, most)) : levels.length;
  const groupOf = new Map(levels.map((level, at) => [level, Math.floor((at * count) / levels.length)]));
  const groups = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const { place, rank } of trials) groups[Number(groupOf.get(place))].push(rank);
  return groups.filter(({ length }) => length > 0);
}

/** @param {number[]} values */
function sumOfSquares(values) {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** 2));
}

/**
 * Kelley's epsilon squared: the variance between a parameter's groups, less what chance would put there. In a halving
 * search it is taken from the first round, where all the candidates had the same rows.
 * @param {Found} found
 * @returns {{ name: string, share: number }[]} The greatest first. Empty if all the scores are equal.
 */
export function importances({ axes, places, order, means, rounds }) {
  const ranks = midRanks(Array.from(order, (candidate) => (rounds?.[0].means ?? means)[candidate]));
  const total = sumOfSquares(ranks);
  if (!(total > 0)) return [];
  return axes
    .flatMap((axis, a) => {
      const trials = ranks
        .map((rank, at) => ({ place: places[a][order[at]], rank }))
        .filter(({ place }) => !Number.isNaN(place));
      const groups = grouped(axis, trials);
      if (groups.length < 2) return [];
      const within = sum(groups.map(sumOfSquares));
      const between = sumOfSquares(groups.flat()) - within;
      const byChance = ((groups.length - 1) * within) / Math.max(1, trials.length - groups.length);
      return { name: axis.name, share: Math.max(0, (between - byChance) / total) };
    })
    .sort((a, b) => b.share - a.share);
}
