import { toJavaScript } from "../../../js/inspect/index.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default (run) => toJavaScript(run.experiment);
