// A model on its way to a worker and back. It travels as it is saved, so one that holds a user's code stays here.
import { estimatorClasses } from "../estimators/catalog.js";
import { saveHeld, typeOf, withHeld } from "../estimators/compose/delegate.js";

/**
 * @import { SavedModel } from "../core/estimator.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 */

/**
 * @param {Model} model
 * @returns {SavedModel | null} Null if it cannot leave this thread.
 */
export function savedOrNull(model) {
  try {
    return saveHeld(model);
  } catch (error) {
    if (/** @type {any} */ (error)?.code === "not-saveable") return null;
    throw error;
  }
}

/**
 * @param {SavedModel} saved What a worker saved a moment ago, so there is nothing to migrate.
 * @param {Model} sent The model that it was given.
 * @returns {Model}
 */
export function arrived(saved, sent) {
  const classes = new Map([...estimatorClasses, ...withHeld(sent).map(typeAndClass)]);
  /** @param {any} part @returns {any} */
  const restore = (part) =>
    Object.assign(classes.get(part.type)._restore(part, restore), { warnings: part.warnings });
  return restore(saved);
}

/** @param {Model} model @returns {[string, any]} */
const typeAndClass = (model) => [typeOf(model), model.constructor];

/**
 * The estimators that a fit changes in place. A wrapper fits a clone of what it holds.
 * @param {Model} model
 */
function changedParts(model) {
  const all = withHeld(model);
  const wrapped = new Set(all.flatMap((part) => (part._wrapped ? part._held : [])));
  return all.filter((part) => !wrapped.has(part));
}

/**
 * Gives a model the fit of its clone.
 * @param {Model} model
 * @param {Model} fitted
 */
export function adopt(model, fitted) {
  const sources = changedParts(fitted);
  for (const [i, part] of changedParts(model).entries()) {
    const { _state, _wrapped, warnings } = sources[i];
    Object.assign(part, { _state: _wrapped ? { model: _wrapped, ..._state } : _state, warnings });
  }
}
