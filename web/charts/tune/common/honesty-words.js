// What the honesty checks come to, in plain words.
import { formatNumber, formatScore } from "../../../shared/format.js";

/** @import { Honesty } from "../honesty.task.js" */

const SIGNIFICANT = 0.05;

/** @param {Honesty} honesty */
export function nestedWords({ best, nested }) {
  if (!nested) return "";
  if (Number.isNaN(nested.meanScore)) return "Nested cross-validation failed on a fold, so it has no score.";
  // The difference of the two as they are written, so that a reader's own subtraction agrees.
  const gap = Number(formatScore(best.meanScore)) - Number(formatScore(nested.meanScore));
  const scored = `On rows that played no part in the choice, the search scores ${formatScore(nested.meanScore)}`;
  if (gap <= 0) return `${scored}, which is no worse: choosing the best has not flattered it here.`;
  const size = gap > best.standardError ? "more" : "less";
  return `${scored}. So the best score flatters it by about ${formatScore(gap)}, ${size} than one standard error. Report the nested score, or the test score.`;
}

/** @param {Honesty} honesty */
export function shuffledWords({ best, shuffled }) {
  if (!shuffled) return "";
  const { scores, meanScore, pValue } = shuffled;
  if (Number.isNaN(meanScore))
    return "The search failed on some shuffled labels, so there is nothing sure to compare with.";
  const asGood = Math.round(pValue * (scores.length + 1)) - 1;
  const luck = `With the labels shuffled there is nothing to learn, and the same search still reaches ${formatScore(meanScore)} on average.`;
  const count = `${asGood || "None"} of the ${scores.length} shuffles reached ${formatScore(best.meanScore)} (p = ${formatNumber(pValue, 2)})`;
  if (pValue <= SIGNIFICANT) return `${luck} ${count}, so luck alone is unlikely to explain it.`;
  return `${luck} ${count}, ${asGood === 0 ? "but so few shuffles cannot rule out luck" : "so this score could be luck alone"}.`;
}
