// A search's scores as a range and as colours. R² and the losses have no floor, so one wild fit must not flatten the rest.
import { mix } from "../../../drawing/theme.js";
import { formatBeside, formatScore } from "../../../shared/format.js";
import { clamp } from "../../../shared/numbers.js";

/** The winner's colour. */
export const GOLD = "rgb(255,200,40)";
const SHADES = 256;

/**
 * The lowest score that is worth a place on an axis.
 * @param {number} best
 */
export const floorUnder = (best) => Math.min(-0.25, 5 * best);

/**
 * `low` is the worst, or the floor if that is higher.
 * @param {Iterable<number>} scores Failures among them are left out.
 */
export function endsOf(scores) {
  const sorted = [...scores].filter(Number.isFinite).sort((a, b) => b - a);
  const [high = 1, worst = 0] = [sorted[0], sorted.at(-1)];
  return { sorted, high, worst, low: Math.max(worst, floorUnder(high)) };
}

/**
 * An axis that holds some scores.
 * @param {Iterable<number>} scores
 */
export function scoreRange(scores) {
  const { low, high } = endsOf(scores);
  const room = 0.04 * (high - low) || 0.01;
  return { min: low - room, max: high + room };
}

/**
 * Colours for the scores so far. Differences matter most among the best, so the colour rises steeply near the top, and
 * the worst fifth, which can be as far below as they like, share the palest.
 * @param {import("../../../drawing/theme.js").Theme} theme
 * @param {import("../../../engine/tuning.js").Found[]} searches
 */
export function colourScale(theme, searches) {
  const { sorted, worst } = endsOf(
    searches.flatMap(({ order, means }) => Array.from(order, (i) => means[i])),
  );
  const [high = 0] = sorted;
  const fifth = Math.max(sorted[Math.floor(0.8 * sorted.length)], floorUnder(high));
  const low = fifth < high ? fifth : worst;
  const shades = Array.from({ length: SHADES + 1 }, (_, i) => {
    const share = i / SHADES;
    return mix(theme.background, theme.accent, 0.08 + 0.87 * (0.25 * share + 0.75 * share ** 5));
  });
  return {
    legend: {
      from: `${worst < low ? "≤ " : ""}${formatBeside(low, high)}`,
      ramp: shades.filter((_, i) => i % 16 === 0),
      label: formatScore(high),
    },
    colourOf: (/** @type {number} */ score) =>
      shades[Math.round(SHADES * (high > low ? clamp((score - low) / (high - low), 0, 1) : 1))],
  };
}
