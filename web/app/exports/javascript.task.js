import { toJavaScript } from "../../../js/inspect/index.js";

/**
 * The script of the lab's export, or a figure's Show code.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Parameters<typeof toJavaScript>[2]} [shown]
 */
export default ({ experiment, dataset }, { metrics, isDataAlone } = {}) =>
  toJavaScript(experiment, dataset, { metrics, isDataAlone });
