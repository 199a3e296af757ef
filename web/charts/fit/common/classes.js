import { KernelscopeError } from "../../../../js/inspect/index.js";

/**
 * The classes, for a chart that can draw nothing else.
 * @param {import("../../../engine/worker/run.js").Run} run
 */
export function requireClasses({ dataset: { classes } }) {
  if (classes) return classes;
  throw new KernelscopeError(
    "not-supported",
    "This chart is for classes, and these data have an amount to predict.",
  );
}
