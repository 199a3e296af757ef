import { rangeOf } from "../../engine/worker/projection.js";
import { requireDetector } from "../../engine/worker/unlabelled.js";

const ROUGH_BINS = 24;

/**
 * The share of each part's rows in each range of the decision value. Zero is where two ranges meet.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function outlierScores(run) {
  requireDetector(run);
  const scored = run.partNames.map((name) => ({
    name,
    values: /** @type {Float64Array} */ (run.answers(name).decisions),
  }));
  const [low, high] = rangeOf([0, ...scored.flatMap(({ values }) => [...values])], 0);
  const width = (high - low) / ROUGH_BINS;
  const first = Math.ceil(low / width) - 1;
  const binOf = (/** @type {number} */ value) => Math.ceil(value / width) - 1 - first;
  const edges = Array.from({ length: binOf(high) + 2 }, (_, bin) => (first + bin) * width);
  const parts = scored.map(({ name, values }) => {
    const shares = edges.slice(1).fill(0);
    for (const value of values) shares[binOf(value)] += 1 / values.length;
    return { name, shares };
  });
  return { edges, parts };
}
