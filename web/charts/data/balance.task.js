import { tally } from "../../../js/inspect/index.js";
import { rangeOf } from "../../engine/worker/projection.js";
import { formatNumber } from "../../shared/format.js";

const ROUGH_BINS = 12;

/**
 * Bins of a round width.
 * @param {Float64Array} y
 */
function binsOf(y) {
  const [low, high] = rangeOf(y, 0);
  const rough = (high - low) / ROUGH_BINS;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const width = decade * Number([1, 2, 5, 10].find((step) => step * decade >= rough));
  const first = Math.floor(low / width);
  const binOf = (/** @type {number} */ value) => Math.floor(value / width) - first;
  const edge = (/** @type {number} */ bin) => formatNumber((first + bin) * width, 8);
  return {
    binOf,
    labels: Array.from({ length: binOf(high) + 1 }, (_, bin) => `${edge(bin)} to ${edge(bin + 1)}`),
  };
}

/**
 * How many rows of each part are in each class, or in each range of the target.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function balance({ dataset: { classes, y, encoding }, allParts }) {
  const bins = classes ? null : binsOf(/** @type {Float64Array} */ (y));
  const labels = bins?.labels ?? classes?.map(String) ?? [];
  const parts = /** @type {const} */ (["train", "validation", "test"]).flatMap((name) => {
    const own = allParts[name]?.y;
    if (!own) return [];
    const counts = tally(bins ? /** @type {Float64Array} */ (own).map(bins.binOf) : own);
    return { name, counts: labels.map((_, i) => counts.get(classes ? classes[i] : i) ?? 0) };
  });
  return { target: encoding.target, isClasses: Boolean(classes), labels, parts };
}
