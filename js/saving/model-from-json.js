// Turns the result of `toJSON` back into an estimator. Everything is checked here, before the core sees any of it.
import { isWarning, KernelscopeError, show, suggest, toWarning } from "../core/errors.js";
import { MODEL_FORMAT } from "../core/estimator.js";
import { isRecord } from "../core/input.js";
import { damaged } from "../core/state.js";
import { estimatorClasses } from "../estimators/catalog.js";
import * as calibration from "../selection/calibration/index.js";
import * as searches from "../selection/search-classes.js";
import { migrate } from "./migrate.js";

/** @import { AnyEstimator, SavedModel } from "../core/estimator.js" */

const DEEPEST_NESTING = 32;

/** @param {unknown} type */
function classOf(type) {
  const name = typeof type === "string" ? type : "";
  const Class =
    estimatorClasses.get(name) ??
    Object.values({ ...searches, ...calibration }).find(({ _definition }) => _definition.type === type);
  if (Class) return Class;
  const hint = suggest(name, [...estimatorClasses.keys()]);
  throw new KernelscopeError(
    "damaged-model",
    `The saved model has the type ${show(type)}, which this release does not know. Update kernelscope. ${hint}`,
  );
}

/**
 * @param {unknown} saved
 * @returns {SavedModel}
 */
function checkEnvelope(saved) {
  if (!isRecord(saved) || !("kernelscopeModel" in saved)) {
    const found = isRecord(saved) && "kernelscope" in saved ? "an experiment" : show(saved);
    throw new KernelscopeError(
      "damaged-model",
      `Expected a saved model, but found ${found}. Give the result of a model's toJSON().`,
    );
  }
  const { kernelscopeModel: version, params, state, warnings } = saved;
  if (Number.isInteger(version) && Number(version) > MODEL_FORMAT) {
    throw new KernelscopeError(
      "newer-format",
      `The model was saved in format ${version}, and this release reads up to ${MODEL_FORMAT}. Update kernelscope.`,
    );
  }
  if (version !== MODEL_FORMAT) throw damaged(`its version is ${show(version)}`);
  if (!isRecord(params)) throw damaged(`its params are ${show(params)}`);
  if (state !== null && !isRecord(state)) throw damaged(`its state is ${show(state)}`);
  if (!Array.isArray(warnings) || !warnings.every(isWarning)) throw damaged("its warnings are malformed");
  return /** @type {SavedModel} */ (saved);
}

/**
 * @param {unknown} value
 * @param {number} depth
 * @returns {AnyEstimator}
 */
function restore(value, depth) {
  if (depth > DEEPEST_NESTING) throw damaged(`it is nested more than ${DEEPEST_NESTING} deep`);
  const saved = checkEnvelope(value);
  const Class = classOf(saved.type);
  const estimator = Class._restore(migrate(Class._definition, saved), (held) => restore(held, depth + 1));
  estimator.warnings = structuredClone(saved.warnings).map(toWarning);
  return estimator;
}

/**
 * Restores an estimator, pipeline or search, with the same predictions to the last bit.
 * @param {unknown} value The result of `toJSON()`, or its JSON text.
 * @returns {any} An instance of the class that was saved.
 */
export function modelFromJSON(value) {
  try {
    return restore(typeof value === "string" ? JSON.parse(value) : value, 0);
  } catch (error) {
    const isAboutOptions = error instanceof KernelscopeError && /-(option|input)$/.test(error.code);
    if (!isAboutOptions && !(error instanceof SyntaxError)) throw error;
    throw damaged(error.message.replace(/[.?]$/, ""));
  }
}
