/** @param {import("../worker/run.js").Run} run */
export default (run) => run.model.warnings;
