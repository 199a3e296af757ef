// Opens up a fitted model that may be a pipeline, a search or a wrapper, for surfaces and for a look inside.
import { toVector } from "../../core/input.js";
import { Pipeline } from "./pipeline.js";

/**
 * @import { Expansion } from "../expansion.js"
 * @import { Model } from "./delegate.js"
 */

/**
 * The fitted estimators that a row passes through, with pipelines, searches and wrappers opened up.
 * @param {Model} model
 * @returns {Model[]}
 */
export function stepsOf(model) {
  if (model instanceof Pipeline) return model.steps.flatMap(stepsOf);
  if (model._isEnsemble) return [model];
  const inner = model._refitted ?? model._wrapped;
  return inner ? stepsOf(inner) : [model];
}

/**
 * The wrappers that the last step's values pass through, the innermost first.
 * @param {Model} model
 * @returns {Model[]}
 */
export function wrappersOf(model) {
  if (model._isEnsemble) return [];
  const inner = model._last ?? model._refitted ?? model._wrapped;
  return inner ? [...wrappersOf(inner), ...(model._wrapped ? [model] : [])] : [];
}

/**
 * The decision value at which a model changes its answer: 0, unless it has a threshold.
 * @param {Model} model
 * @returns {number}
 */
export const levelOf = (model) => wrappersOf(model).at(-1)?._level ?? 0;

/**
 * Whether its answers come from a curve over its last step's values.
 * @param {Model} model
 */
export const isCalibrated = (model) => wrappersOf(model).some((wrapper) => wrapper._calibrated);

/**
 * @param {Model} model
 * @param {Float64Array} values Of its last step.
 * @returns {Float64Array}
 */
export const inTargetUnits = (model, values) =>
  wrappersOf(model).reduce((current, wrapper) => wrapper._inTargetUnits?.(current) ?? current, values);

/**
 * The other way: a target as the model's last step sees it.
 * @param {Model} model
 * @param {unknown} y
 */
export const inFittedUnits = (model, y) =>
  wrappersOf(model).reduceRight(
    (current, wrapper) => wrapper._transformed?.(toVector(current)) ?? current,
    y,
  );

/**
 * The last step as an expansion, and the steps before it. Kernel features and a linear model count as one step.
 * @param {Model[]} given
 * @returns {{ before: Model[], expansion: Expansion | undefined }}
 */
export function splitAtExpansion(given) {
  const steps = given.flatMap(stepsOf);
  const expansion = steps.at(-1)?._expansion?.();
  const basis = expansion && !expansion.kernel && steps.at(-2)?._kernelBasis?.(expansion.weights);
  return basis
    ? { before: steps.slice(0, -2), expansion: { ...expansion, ...basis } }
    : { before: steps.slice(0, -1), expansion };
}
