import { toJavaScript } from "../../../js/experiment/to-javascript.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default (run) => toJavaScript(run.experiment);
