import { hasKernel, hasLeaveOneOut } from "../../../js/inspect/index.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default ({ model }) => ({ hasKernel: hasKernel(model), hasLeaveOneOut: hasLeaveOneOut(model) });
