// What a paired test comes to, in one sentence.
import { formatNumber } from "./format.js";

const SIGNIFICANT = 0.05;
const LEAST_SHOWN = 0.001;

/** Rounded to the side of 0.05 that it is on, so that the figure agrees with the words. @param {number} p */
function pText(p) {
  if (p < LEAST_SHOWN) return `p < ${LEAST_SHOWN}`;
  return `p = ${formatNumber(p < SIGNIFICANT ? Math.min(p, 0.049) : p, 2)}`;
}

/**
 * @param {{ names: string[], meanDifference: number, pvalue: number, differences: Float64Array }} test
 */
export function pairedWords({ names, meanDifference, pvalue, differences }) {
  const [ahead, behind] = (meanDifference < 0 ? names.toReversed() : names).map((name) => `“${name}”`);
  if (differences.every((difference) => difference === 0))
    return `${ahead} and ${behind} score the same on every fold, so neither is better.`;
  // What rounding leaves of differences that cancel.
  if (pvalue > 1 - 1e-9) return `${ahead} and ${behind} score the same on average, so neither is better.`;
  const lead = formatNumber(Math.abs(meanDifference), 2);
  return pvalue < SIGNIFICANT
    ? `${ahead} is better than ${behind}: it leads by ${lead}, which luck alone is unlikely to explain (${pText(pvalue)}).`
    : `${ahead} leads ${behind} by ${lead}, but that could be luck alone (${pText(pvalue)}).`;
}
