// A Gaussian process that guesses the score of a setting from those of others.
// js/experiment/python/definitions/bayes.py makes the same choices.
import { compute, output, updated } from "../core/compute.js";
import { copyOf, takeRows } from "../core/matrix.js";
import { GaussianProcessRegressor } from "../estimators/gaussian-process/gaussian-process-regressor.js";
import { TIE } from "./score-table.js";

/**
 * @import { Matrix } from "../core/matrix.js"
 * @import { SettingSpace } from "./bayes-space.js"
 */

// A few points cannot pin down a likelihood's peak, so these coarse choices do as well as a climb, and rounding
// cannot steer them. Lengths are shares of a parameter's range, and noise is a share of the scores' variance.
const LENGTHS = [0.2, 0.4, 0.8];
const NOISES = [0.1, 0.01, 0.001];
/** Then each parameter's own length may be multiplied by one of these. */
const STRETCHES = [0.5, 2, 4];
/** The gain in log likelihood that a later choice must show. */
const EVIDENCE = 0.25;
/** Promises that differ by less than this share are equal. */
const ROUNDING = 1e-9;

/**
 * A search meets some dreadful scores, which would hide the small differences between good ones. So the process is
 * fitted to minus the logarithm of each score's gap to a ceiling, as far above the best as the median is below it.
 * A failure counts as the worst score. Null if the scores do not differ.
 * @param {number[]} scores
 */
function warp(scores) {
  const known = Float64Array.from(scores.filter(Number.isFinite)).sort();
  const [worst, median, best] = [0, known.length >> 1, known.length - 1].map((at) => known[at]);
  const spread = best - worst > TIE ? best - worst : 0;
  const room = best - median > TIE ? best - median : spread / 10;
  if (room === 0) return null;
  const gaps = Float64Array.from(scores, (score) => room + (best - (Number.isFinite(score) ? score : worst)));
  compute("logarithms", gaps.length, updated(gaps));
  return { ceiling: best + room, heights: gaps.map((logarithm) => -logarithm) };
}

/** @param {Matrix} points @param {Float64Array} lengths */
function scaled(points, lengths) {
  const rows = copyOf(points);
  compute("standardise", updated(rows), null, lengths);
  return rows;
}

/**
 * @param {SettingSpace} space
 * @param {Matrix} points
 * @param {Float64Array} heights
 */
function fitProcess({ axes }, points, heights) {
  /** @param {number[]} ofAxes @param {number} noiseVariance */
  function fit(ofAxes, noiseVariance) {
    const lengths = Float64Array.from(axes.flatMap(({ width }, a) => Array(width).fill(ofAxes[a])));
    const process = new GaussianProcessRegressor({
      kernel: "matern",
      nu: 2.5,
      noiseVariance,
      normalizeY: true,
    });
    return { ofAxes, lengths, process: process.fit(scaled(points, lengths), heights) };
  }
  /** @type {(best: ReturnType<typeof fit>, rival: ReturnType<typeof fit>) => ReturnType<typeof fit>} */
  const likelier = (best, rival) =>
    rival.process.logMarginalLikelihood > best.process.logMarginalLikelihood + EVIDENCE ? rival : best;
  let best = LENGTHS.flatMap((length) =>
    NOISES.map((noise) =>
      fit(
        axes.map(() => length),
        noise,
      ),
    ),
  ).reduce(likelier);
  for (const a of axes.keys()) {
    const { ofAxes, process } = best;
    best = STRETCHES.map((times) => fit(ofAxes.with(a, times * ofAxes[a]), process.noiseVariance)).reduce(
      likelier,
      best,
    );
  }
  return best;
}

/**
 * A height h stands for the score `ceiling - exp(-h)`. Null while the scores say nothing.
 * @param {SettingSpace} space
 * @param {number[]} tried Places among its settings.
 * @param {number[]} scores
 */
export function fitSurrogate(space, tried, scores) {
  const warped = warp(scores);
  if (!warped) return null;
  const { process, lengths } = fitProcess(space, takeRows(space.points, tried), warped.heights);
  return {
    ceiling: warped.ceiling,
    /** The height expected at each point, its doubt, and its promise: the expected improvement. @param {Matrix} points */
    at(points) {
      const { mean, std } = process.predict(scaled(points, lengths), { returnStd: true });
      const promise = new Float64Array(points.rows);
      compute("expected_improvement", points.rows, mean, std, Math.max(...warped.heights), output(promise));
      return { mean, std, promise };
    },
  };
}

/**
 * The place of the untried setting that promises most. Of equals, and with no surrogate, it is the first drawn.
 * @param {SettingSpace} space
 * @param {number[]} tried
 * @param {ReturnType<typeof fitSurrogate>} surrogate
 */
export function mostPromising(space, tried, surrogate) {
  const promise = surrogate?.at(space.points).promise ?? new Float64Array(space.settings.length);
  for (const place of tried) promise[place] = -1;
  const most = Math.max(...promise);
  return promise.findIndex((one) => one >= most * (1 - ROUNDING));
}
