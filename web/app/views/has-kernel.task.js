import { hasKernel, hasLeaveOneOut } from "../../../js/estimators/inside.js";

/** @param {import("../../engine/worker/run.js").Run} run */
export default ({ model }) => ({ hasKernel: hasKernel(model), hasLeaveOneOut: hasLeaveOneOut(model) });
