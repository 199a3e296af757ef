// A fit that diverged or stopped short still gets a score, and as in scikit-learn it can win. These say when one has.
import { warning } from "../core/errors.js";
import { readable, settingText } from "../core/remedies.js";

/**
 * @import { Warning } from "../core/errors.js"
 * @typedef {{ params: Record<string, unknown>, meanScore: number, rank: number, doubt: Warning | null }} Judged
 */

/**
 * The warnings that mean a fit did not solve its problem, the gravest first, and what a table calls each.
 * @type {Readonly<Record<string, string>>}
 */
export const DOUBTS = {
  diverged: "diverged",
  "not-converged": "did not converge",
  "ill-conditioned": "was singular or nearly so",
  "not-positive-definite": "was not positive definite",
  "indefinite-kernel": "used a formula or function that is not a kernel",
};

/**
 * The gravest of a candidate's warnings that makes its score doubtful.
 * @param {readonly Warning[]} warnings
 */
export const doubtAmong = (warnings) =>
  Object.keys(DOUBTS).flatMap((code) => warnings.filter((one) => one.code === code))[0] ?? null;

/**
 * The place of the first best candidate that has a score and no doubt, if there is one.
 * @param {readonly Judged[]} results Ranked.
 */
export function bestSoundIndex(results) {
  /** @type {number | null} */
  let best = null;
  for (const [index, { meanScore, rank, doubt }] of results.entries()) {
    if (!doubt && !Number.isNaN(meanScore) && (best === null || rank < results[best].rank)) best = index;
  }
  return best;
}

/**
 * @template {Judged} Result
 * @param {readonly Result[]} results Ranked.
 * @param {number} bestIndex
 * @param {(result: Result) => boolean} [isAtBaseline] Such a setting is sound, but no way out.
 * @returns {Warning[]} One, if there was a choice and its winner is doubtful.
 */
export function winnerDoubts(results, bestIndex, isAtBaseline) {
  const { params, meanScore, doubt } = results[bestIndex];
  if (!doubt || results.length === 1) return [];
  const index = bestSoundIndex(results);
  const sound =
    index === null ? null : { index, params: results[index].params, meanScore: results[index].meanScore };
  const isUseless = index !== null && Boolean(isAtBaseline?.(results[index]));
  const problem =
    `The best setting, ${settingText(params)}, scores ${readable(meanScore)} but is doubtful: its fit ` +
    `${DOUBTS[doubt.code]}. ${sound ? `The best sound setting scores ${readable(sound.meanScore)}${isUseless ? ", no better than the baseline" : ""}.` : "No setting was sound."}`;
  return [
    warning("doubtful-winner", problem, {
      values: { cause: doubt.code, params, meanScore, sound, ...(isUseless && { isSoundAtBaseline: true }) },
      remedies: sound && !isUseless ? [{ action: "use-setting", params: sound.params }] : doubt.remedies,
    }),
  ];
}

/**
 * A search's warnings without that of its winner, for a caller that words it anew or has no use for the winner.
 * @param {readonly Warning[]} warnings
 */
export const withoutWinnerDoubts = (warnings) => warnings.filter(({ code }) => code !== "doubtful-winner");
