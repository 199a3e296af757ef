import { toJavaScript } from "../../js/inspect/index.js";

/**
 * The library code for what a figure shows.
 * @param {import("../engine/worker/run.js").Run} run
 * @param {Parameters<typeof toJavaScript>[2]} shown
 */
export default ({ experiment, dataset }, { metrics, isDataAlone } = {}) =>
  toJavaScript(experiment, dataset, { metrics, isDataAlone });
