import { explanationOf } from "../../engine/worker/inside.js";
import boundary from "../fit/boundary.task.js";
import curve from "../fit/curve.task.js";

/**
 * The picture of the fit with its training rows alone, and the sum behind one place on it.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Parameters<typeof boundary>[1] & Parameters<typeof explanationOf>[1]} options
 */
export default (run, options) => ({
  explanation: explanationOf(run, options),
  ...(options.aspect === undefined ? curve : boundary)(run, { ...options, parts: ["train"] }),
});
