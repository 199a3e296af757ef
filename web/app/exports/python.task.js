import { normalizeExperiment, pythonScript } from "../../../js/inspect/index.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default (run) => pythonScript(normalizeExperiment(run.experiment), run.dataset);
