// A setting can replace a whole step of a pipeline, by the step's name: with another estimator, or with nothing.
import { KernelscopeError, show } from "../../core/errors.js";
import { typeOf } from "./delegate.js";

/** @import { Model } from "./delegate.js" */

/**
 * Lower-cased class names, numbered where one repeats, as in scikit-learn's `make_pipeline`.
 * @param {readonly string[]} types
 */
export function nameSteps(types) {
  const names = types.map((type) => type.toLowerCase());
  /** @param {string[]} among @param {string} name */
  const times = (among, name) => among.filter((other) => other === name).length;
  return names.map((name, i) =>
    times(names, name) > 1 ? `${name}-${times(names.slice(0, i + 1), name)}` : name,
  );
}

/** @param {unknown} value */
export const isNoStep = (value) => value === "passthrough" || value === null;

/**
 * The steps that a setting leaves, and the rest of the setting under their names. So `svc__C` goes to whatever has
 * taken the place of `svc`, and is dropped with it.
 * @template S
 * @param {Readonly<Record<string, S>>} namedSteps
 * @param {Record<string, any>} setting
 * @param {(step: S) => string} typeOfStep
 * @returns {{ steps: S[], params: Record<string, any> }}
 */
export function replaceNamed(namedSteps, setting, typeOfStep) {
  const kept = Object.entries(namedSteps)
    .map(([name, step]) => ({ name, step: Object.hasOwn(setting, name) ? setting[name] : step }))
    .filter(({ step }) => !isNoStep(step));
  const names = nameSteps(kept.map(({ step }) => typeOfStep(step)));
  const params = Object.entries(setting).flatMap(([key, value]) => {
    const [owner] = key.split("__");
    if (!Object.hasOwn(namedSteps, owner)) return [[key, value]];
    const at = kept.findIndex(({ name }) => name === owner);
    return at < 0 || key === owner ? [] : [[names[at] + key.slice(owner.length), value]];
  });
  return { steps: kept.map(({ step }) => step), params: Object.fromEntries(params) };
}

/**
 * The keys of a setting, or of a grid, that name whole steps.
 * @param {Model} model
 * @param {object} setting
 */
export const stepKeys = ({ namedSteps = {} }, setting) =>
  Object.keys(setting).filter((key) => Object.hasOwn(namedSteps, key));

/**
 * A model with the steps that a setting gives it, and the parameters that are left to set.
 * @param {Model} model It is returned if no step is replaced.
 * @param {Record<string, any>} setting
 * @returns {{ model: Model, params: Record<string, any> }}
 */
export function replaceSteps(model, setting) {
  const keys = stepKeys(model, setting);
  if (keys.length === 0) return { model, params: setting };
  const lastName = Object.keys(model.namedSteps).at(-1);
  for (const key of keys) {
    const value = setting[key];
    const isOptional = key !== lastName;
    if (typeof value?.clone === "function" || (isOptional && isNoStep(value))) continue;
    throw new KernelscopeError(
      "invalid-option",
      `Pipeline: the step ${key} is set to ${show(value)}. Give an estimator${isOptional ? ', or "passthrough"' : ""}.`,
    );
  }
  const { steps, params } = replaceNamed(model.namedSteps, setting, typeOf);
  const Class = /** @type {new (steps: Model[]) => Model} */ (model.constructor);
  return { model: new Class(steps.map((step) => step.clone())), params };
}
