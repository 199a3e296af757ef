import { toJavaScript } from "../../../js/inspect/index.js";

/**
 * @typedef {{ steps: object[], view: object }} Looks The charts on show, of which a script follows some; and the steps
 *   as they are set, since a search is not told the values that it overrides.
 */

/**
 * The script of the lab's export, or a figure's Show code.
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {Parameters<typeof toJavaScript>[2] & { looks?: Looks }} [shown]
 */
export default ({ experiment, dataset }, { metrics, isDataAlone, looks } = {}) =>
  toJavaScript({ ...experiment, ...looks }, dataset, { metrics, isDataAlone });
