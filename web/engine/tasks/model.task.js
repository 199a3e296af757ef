import { savedModel } from "../../../js/inspect/index.js";

/** @param {import("../worker/run.js").Run} run */
export default (run) => `${JSON.stringify(savedModel(run.model, run.dataset, run.allParts))}\n`;
