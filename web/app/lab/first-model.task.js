import { searchFirstModel } from "../../../js/inspect/index.js";
import { shared } from "../../engine/worker/shared.js";

/**
 * @param {import("../../engine/worker/run.js").Run} run
 * @param {object} _options
 * @param {import("../../engine/worker/serve.js").Work} work
 */
export default function firstModel(run, _options, work) {
  return shared(run, ["first-model"], work, (control) =>
    searchFirstModel(run.dataset, run.allParts, control),
  );
}
