import { hasKernel, hasLeaveOneOut } from "../../js/estimators/inside.js";

/** @param {import("../worker/run.js").Run} run */
export default ({ model }) => ({ hasKernel: hasKernel(model), hasLeaveOneOut: hasLeaveOneOut(model) });
