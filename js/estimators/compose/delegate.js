import { KernelscopeError } from "../../core/errors.js";
import { Estimator } from "../../core/estimator.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Labels, LabelsLike } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Schema } from "../../core/schema.js"
 * @import { Layout } from "../../core/state.js"
 * @import { WeightOptions } from "../../core/weights.js"
 */

/**
 * What a pipeline or a search holds: one of the library's estimators, or a user's own with `fit`, `clone` and
 * `predict` or `transform`.
 * @typedef {{ fit(X: any, y?: any, options?: any): unknown, clone(overrides?: any): any, [member: string]: any }} Model
 */

/**
 * For a model that has folds of its own, or holds one that has.
 * @typedef {{ groups?: LabelsLike | null }} GroupOptions
 */

/**
 * What a fitted model, or a point of a path, says about some rows. A regressor has only `predict`.
 * @typedef {object} Answers
 * @property {Labels} classes
 * @property {() => any} predict
 * @property {() => any} _classScores
 * @property {() => any} [predictProba]
 */

/**
 * An estimator's type name; for a user's own, its class's.
 * @param {Model} model
 * @returns {string}
 */
export const typeOf = (model) => model._definition?.type ?? model.constructor.name;

/**
 * Whether the library wrote all of an estimator's behaviour. A user's subclass may override any of it.
 * @param {Model} model
 */
export const isOurs = (model) =>
  model instanceof Estimator && Object.hasOwn(model.constructor, "_definition");

/**
 * @param {Model} model
 * @returns {Model[]} It and all that it holds, at any depth.
 */
export const withHeld = (model) => [model, ...(model._held ?? [])];

/**
 * Whether JSON holds a value whole.
 * @param {unknown} value
 * @returns {boolean}
 */
export function isPlainData(value) {
  if (typeof value !== "object")
    return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  if (value === null) return true;
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(isPlainData);
}

/**
 * Whether a model offers a method. A composite answers for the model that it passes calls to.
 * @param {Model} model
 * @param {string} method
 * @returns {boolean}
 */
export const offers = (model, method) => model._offers?.(method) ?? typeof model[method] === "function";

/**
 * A classifier's answers: from one pass over the rows, if it is ours.
 * @param {Model} model
 * @param {MatrixLike} X
 * @returns {Answers}
 */
export function answersAt(model, X) {
  if (isOurs(model) && model._answersAt) return model._answersAt(X);
  const ranking = ["_classScores", "decisionFunction", "predictProba"].find((name) => offers(model, name));
  return {
    classes: model.classes,
    predict: () => model.predict(X),
    _classScores: () => model[ranking ?? "predict"](X),
    predictProba: offers(model, "predictProba") ? () => model.predictProba(X) : undefined,
  };
}

/**
 * @param {Model} model
 * @returns {import("../../core/estimator.js").SavedModel}
 */
export function saveHeld(model) {
  if (isOurs(model)) return model.toJSON();
  throw new KernelscopeError(
    "not-saveable",
    `${model.constructor.name} is not one of the library's estimators, so it cannot be saved. Save its parameters yourself.`,
  );
}

/**
 * An estimator that predicts by passing the call to another. A subclass supplies `_delegate`.
 * @template {Schema} S
 * @template {Layout} L
 * @extends {Estimator<S, L>}
 */
export class Delegate extends Estimator {
  /**
   * The fitted model to ask, and the rows to give it.
   * @abstract
   * @param {MatrixLike} _X
   * @returns {[Model, MatrixLike]}
   */
  _delegate(_X) {
    throw new TypeError("A composite must define _delegate.");
  }

  /**
   * @param {string} method
   * @param {MatrixLike} X
   * @param {...unknown} rest
   */
  _pass(method, X, ...rest) {
    const [model, rows] = this._delegate(X);
    if (offers(model, method)) return model[method](rows, ...rest);
    const remedy =
      method === "predictProba"
        ? "Use decisionFunction, or wrap it in a CalibratedClassifierCV."
        : "Use a model that has.";
    throw new KernelscopeError("not-supported", `${typeOf(model)} has no ${method}. ${remedy}`);
  }

  /**
   * @param {MatrixLike} X
   * @param {...any} options Passed on to the model.
   * @returns {Labels}
   */
  predict(X, ...options) {
    return this._pass("predict", X, ...options);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Float64Array | Matrix}
   */
  decisionFunction(X) {
    return this._pass("decisionFunction", X);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  predictProba(X) {
    return this._pass("predictProba", X);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  transform(X) {
    return this._pass("transform", X);
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {WeightOptions} [options]
   * @returns {number}
   */
  score(X, y, options) {
    return this._pass("score", X, y, options);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Float64Array | Matrix}
   */
  _classScores(X) {
    return this._pass("_classScores", X);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Answers}
   */
  _answersAt(X) {
    return answersAt(...this._delegate(X));
  }
}
