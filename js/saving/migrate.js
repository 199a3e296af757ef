// Brings a model that an earlier release saved up to the parameters and the state layout of its class today.

import { stateVersionOf } from "../core/definition.js";
import { KernelscopeError, show } from "../core/errors.js";
import { damaged } from "../core/state.js";

/** @import { Definition, SavedModel } from "../core/estimator.js" */

/**
 * @param {Definition} definition
 * @param {SavedModel["params"]} saved
 */
function completeParams({ type, schema }, saved) {
  const params = { ...saved };
  for (const [name, { ifAbsent }] of Object.entries(schema)) {
    if (params[name] !== undefined) continue;
    // A default that stood in for a lost parameter would change the predictions in silence.
    if (ifAbsent === undefined) throw damaged(`params.${name} of its ${type} is missing`);
    params[name] = ifAbsent;
  }
  return params;
}

/**
 * @param {Definition} definition
 * @param {SavedModel} saved It is left as it is.
 * @returns {SavedModel}
 */
export function migrate(definition, saved) {
  const { type, migrations = [] } = definition;
  const { stateVersion = 1 } = saved;
  const current = stateVersionOf(definition);
  if (!Number.isInteger(stateVersion) || stateVersion < 1) {
    throw damaged(`its stateVersion is ${show(stateVersion)}`);
  }
  if (stateVersion > current) {
    throw new KernelscopeError(
      "newer-format",
      `The ${type} was saved with state version ${stateVersion}, and this release reads up to ${current}. ` +
        "Update kernelscope.",
    );
  }
  const params = completeParams(definition, saved.params);
  let { state } = saved;
  for (const [from, step] of migrations.entries()) {
    if (state === null || from + 1 < stateVersion) continue;
    try {
      state = step(state, params);
    } catch {
      // No layout describes an old state any more, so a step is the first to meet a damaged one.
      throw damaged(`its state does not suit a ${type} of state version ${from + 1}`);
    }
  }
  return { ...saved, params, state };
}
