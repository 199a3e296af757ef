// An axis of rates that are spaced as the quantiles of a normal distribution are.
import { clamp } from "./numbers.js";

/** The axis's ends. */
export const RATES = Object.freeze({ min: 0.002, max: 0.9 });

/**
 * Tukey's lambda distribution at 0.14, whose quantiles are the normal's, to scale, as nearly as the eye can tell.
 * @param {number} rate
 */
const quantile = (rate) => rate ** 0.14 - (1 - rate) ** 0.14;

/**
 * How far along the axis a rate lies, from 0 to 1.
 * @param {number} rate
 */
export const deviateOf = (rate) =>
  (quantile(clamp(rate, RATES.min, RATES.max)) - quantile(RATES.min)) /
  (quantile(RATES.max) - quantile(RATES.min));

/**
 * The inverse of `deviateOf`, by bisection.
 * @param {number} share
 */
export function rateAt(share) {
  let [low, high] = [0, 1];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (deviateOf(middle) < share) low = middle;
    else high = middle;
  }
  return low;
}
