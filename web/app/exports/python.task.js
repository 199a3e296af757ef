import { normalizeExperiment } from "../../../js/experiment/format/index.js";
import { pythonScript } from "../../../js/experiment/python/index.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default (run) => pythonScript(normalizeExperiment(run.experiment), run.dataset);
