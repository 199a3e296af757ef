// Tasks read a run's fit and answers as plain values. Those of a large table are worked out before the task starts,
// so that the pool can share in them. A cancelled job needs no signal here: its lane is ended if it overstays.
import {
  answersAsync,
  FEWEST_TO_SHARE,
  fitModelAsync,
  isLongAnswer,
  KernelscopeError,
} from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { derivedAhead } from "./cache.js";

/** @param {import("./run.js").Run} run */
export async function workAhead(run) {
  try {
    const { dataset, allParts, parts, fittedSteps: steps } = run;
    if (allParts.train.X.rows < FEWEST_TO_SHARE) return;
    const fit = await derivedAhead(allParts, keyOf(steps), () => fitModelAsync(steps, dataset, allParts, {}));
    for (const name of run.partNames) {
      const X = parts[name]?.X;
      if (X && isLongAnswer(fit, X)) await derivedAhead(fit, name, () => answersAsync(fit, X, {}));
    }
  } catch (error) {
    // A task that needs what failed will meet the same error, and report it.
    if (!(error instanceof KernelscopeError)) throw error;
  }
}
