import { KernelscopeError } from "../../js/core/errors.js";

/**
 * The run of a search's winner, refitted on the training and validation rows.
 * @param {import("./run.js").Run} _run
 * @param {import("./serve.js").Work} _work
 * @returns {Promise<import("./run.js").Run>}
 */
export async function bestOf(_run, _work) {
  throw new KernelscopeError("not-supported", "This page cannot run a search.");
}
