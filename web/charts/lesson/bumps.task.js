import { contributions, KernelscopeError, linspace } from "../../../js/inspect/index.js";
import { originsOf } from "../../engine/worker/origins.js";
import { modelSpace, rangeOf } from "../../engine/worker/projection.js";

const SAMPLES = 300;
const MOST_BUMPS = 200;

/**
 * A kernel regressor's sum along its one feature, and the terms with the largest weights.
 * @param {import("../../engine/worker/run.js").Run} run
 */
export default function bumps(run) {
  const { space, rest } = modelSpace(run);
  if (space.X.cols > 1 || run.dataset.classes) {
    throw new KernelscopeError("not-supported", "Bumps are drawn for a regression on one feature.");
  }
  const xs = [...linspace(...rangeOf(space.X.data, 0.03), SAMPLES)];
  const sums = xs.map((x) => contributions(rest, [x]));
  const { rows, weights } = sums[0];
  const { numbers } = originsOf(run);
  const terms = Array.from(weights.data, (weight, j) => ({ weight, j }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MOST_BUMPS)
    .map(({ weight, j }) => ({
      name: `row ${numbers[run.parts.train.rows[rows[j]]]}`,
      weight,
      ys: sums.map(({ values }) => values.data[j]),
    }));
  return { xs, across: space.names[0], sum: sums.map(({ totals }) => totals[0]), terms, count: rows.length };
}
