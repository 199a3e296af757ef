import { normalizeExperiment, pythonScript } from "../../../js/inspect/index.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {{ looks?: import("./javascript.task.js").Looks }} [options]
 */
export default ({ experiment, dataset }, { looks } = {}) =>
  pythonScript(normalizeExperiment({ ...experiment, ...looks }), dataset);
