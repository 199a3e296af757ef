import { comparePair } from "../../../js/inspect/index.js";
import { shared } from "./shared.js";

/**
 * Two models' scores on the same folds, and the test of their difference.
 * @param {import("./run.js").Run} run
 * @param {Parameters<typeof comparePair>[0]} pair
 * @param {import("./serve.js").Work} work
 */
export const pairedScores = (run, pair, work) =>
  shared(run, ["paired", pair], work, (control) =>
    comparePair(pair, run.dataset, run.allParts.development, control),
  );
