// What the schemas say about the keys of a setting.
import { keyedSchema } from "../core/keys.js";
import { applies } from "../core/schema.js";
import { isOurs } from "../estimators/compose/delegate.js";
import { fullKey } from "./grids.js";

/**
 * @import { Param } from "../core/schema.js"
 * @import { Model } from "../estimators/compose/delegate.js"
 */

/**
 * Finds a key's parameter once, and gives a way to look it up in any clone of the model.
 * @param {Model} model
 * @param {string} key
 * @returns {(clone: Model) => Param<any> | null} Null while it has no effect. Of a user's own estimator, nothing is known.
 */
export function paramFinder(model, key) {
  if (!isOurs(model)) return () => /** @type {Param<any>} */ ({});
  const { index, name = fullKey(model, key), isOwn } = model._locate?.(key) ?? {};
  if (model._locate && !isOwn) {
    /** @param {Model} outer */
    const inner = (outer) => outer.steps?.[index] ?? outer._wrapped;
    const find = inner(model) ? paramFinder(inner(model), name) : () => /** @type {Param<any>} */ ({});
    return (clone) => find(inner(clone));
  }
  return ({ _definition: { schema }, params }) => {
    const param = schema[name] ?? keyedSchema(schema, params)[name] ?? {};
    return applies(param, params) ? param : null;
  };
}
