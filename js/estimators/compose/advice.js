// A step advises without knowing what stands around it. A pipeline knows, and keeps only the advice that can be followed.
import { KernelscopeError, toError, warning } from "../../core/errors.js";
import { applies } from "../../core/schema.js";
import { withHeld } from "./delegate.js";

/**
 * @import { Warning } from "../../core/errors.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Model } from "./delegate.js"
 */

/**
 * @param {Remedy} remedy
 * @param {Model} model
 */
function isPossible(remedy, model) {
  const all = withHeld(model);
  if (remedy.action === "scale-features") return !all.some(({ _definition }) => _definition?.tags?.scales);
  if (remedy.action === "scale-target") {
    return model._role === "regressor" && !all.some(({ _definition }) => _definition?.tags?.scalesTarget);
  }
  if (!("param" in remedy)) return true;
  return all.some(({ _definition, params }) => {
    const param = _definition?.schema[remedy.param];
    if (!param || !applies(param, params)) return false;
    return !("to" in remedy) || (param.accepts(remedy.to) && params[remedy.param] !== remedy.to);
  });
}

/**
 * @param {Warning} report
 * @param {Model} model The whole of which it speaks.
 * @returns {Warning}
 */
export function withPossibleRemedies(report, model) {
  const { code, problem, values, remedies = [] } = report;
  const possible = remedies.filter((remedy) => isPossible(remedy, model));
  if (problem === undefined || possible.length === remedies.length) return report;
  return warning(code, problem, { values, remedies: possible });
}

/**
 * @param {unknown} error
 * @param {Model} model
 */
export function advisedError(error, model) {
  if (!(error instanceof KernelscopeError)) return error;
  const revised = withPossibleRemedies(error, model);
  return revised === error ? error : toError(revised, error.cause);
}

/**
 * Does some work with a model, and does the same for any error.
 * @template Result
 * @param {Model} model
 * @param {() => Result} work
 */
export function advising(model, work) {
  try {
    return work();
  } catch (error) {
    throw advisedError(error, model);
  }
}
