import { cutOf, scoresFor } from "../../engine/worker/threshold.js";

/** @typedef {ReturnType<typeof threshold>} Scale */

/**
 * Round ends just beyond the scores and zero, so that at one every row is positive and at the other none.
 * @param {Float64Array[]} scores
 */
function spanOf(scores) {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    pick(...scores.map((part) => part.reduce((end, score) => pick(end, score), 0))),
  );
  const unit = 10 ** (Math.floor(Math.log10(high - low || 1)) - 1);
  const rounded = (/** @type {number} */ units) => Number((units * unit).toPrecision(12));
  return { min: rounded(Math.ceil(low / unit) - 1), max: rounded(Math.floor(high / unit) + 1) };
}

/**
 * What a threshold cuts, and the range worth sliding it over; null unless there are two classes.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function threshold(run) {
  const cut = cutOf(run);
  if (!cut) return null;
  const { positive, isProbability, tuned } = cut;
  // Not the test rows, so that the range neither hints at them nor moves when they are sealed again.
  const scores = () =>
    run.partNames.filter((name) => name !== "test").map((name) => scoresFor(run.answers(name), positive));
  return { positive, isProbability, tuned, span: isProbability ? { min: 0, max: 1 } : spanOf(scores()) };
}
