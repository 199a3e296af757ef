import { KernelscopeError, show, suggest } from "../../core/errors.js";
import { isRecord } from "../../core/input.js";
import { bareName, findKey } from "../../core/keys.js";
import { Delegate, offers, typeOf, withHeld } from "./delegate.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Params, Schema } from "../../core/schema.js"
 * @import { Layout } from "../../core/state.js"
 * @import { Model } from "./delegate.js"
 */

/**
 * A model around one other model, of which it fits a clone, as in scikit-learn. Its `params` are its own, and the
 * other's under keys like `estimator__C`.
 * @template {Schema} S
 * @template {Layout} L
 * @extends {Delegate<any, L>}
 */
export class Wrapper extends Delegate {
  /** @type {Model} */
  #given;
  /** @type {string} */
  #name;

  /**
   * @param {string} name What it calls the other model.
   * @param {Model} model
   * @param {Partial<Params<S>>} [options]
   */
  constructor(name, model, options) {
    super(options);
    const { type, wraps } = this._definition;
    const isModel = typeof model?.fit === "function" && typeof model.clone === "function";
    if (!isModel || !offers(model, "predict") || (model._role ?? wraps) !== wraps) {
      throw new KernelscopeError(
        "invalid-option",
        `${type}: the ${name} is ${isModel ? typeOf(model) : show(model)}. Give a ${wraps}, and then the options.`,
      );
    }
    this.#given = model;
    this.#name = name;
    /** @type {Readonly<Params<S>>} */
    this._own = this.params;
    const inner = Object.entries(model.params ?? {}).map(([key, value]) => [`${name}__${key}`, value]);
    /** @type {Readonly<Params<S> & Record<string, any>>} */
    this.params = Object.freeze({ ...this._own, ...Object.fromEntries(inner) });
  }

  /**
   * The fitted clone or, before a fit, the model as it was given.
   * @returns {Model}
   */
  get _wrapped() {
    return /** @type {{ model: Model } | null} */ (this._state)?.model ?? this.#given;
  }

  get _keys() {
    /** @type {string[]} */
    const inner = this._wrapped._keys ?? Object.keys(this._wrapped.params ?? {});
    return [...Object.keys(this._own), ...inner.map((key) => `${this.#name}__${key}`)];
  }

  get _role() {
    return /** @type {"classifier" | "regressor"} */ (this._definition.wraps);
  }

  get _acceptsMissing() {
    return this._wrapped._acceptsMissing ?? true;
  }

  get _takesWeights() {
    return this._wrapped._takesWeights ?? true;
  }

  get _takesGroups() {
    return this._wrapped._takesGroups ?? false;
  }

  get _weighedType() {
    return this._wrapped._weighedType;
  }

  get _isPairwise() {
    return this._wrapped._isPairwise ?? false;
  }

  /** @returns {Model[]} */
  get _held() {
    return withHeld(this._wrapped);
  }

  /** The number of columns that it was fitted on. */
  get nFeaturesIn() {
    return this._wrapped.nFeaturesIn;
  }

  /**
   * An unfitted copy. A key is one of its own, or one of the other model's, in full or bare.
   * @param {Record<string, unknown>} [overrides]
   * @returns {this}
   */
  clone(overrides = {}) {
    const Class = /** @type {new (model: Model, options: unknown) => this} */ (this.constructor);
    if (!isRecord(overrides)) return new Class(this._wrapped, overrides);
    /** @type {Record<string, unknown>[]} */
    const [own, inner] = [{ ...this._own }, {}];
    for (const [key, value] of Object.entries(overrides)) {
      const { name, isOwn } = this._locate(key);
      (isOwn ? own : inner)[name] = value;
    }
    return new Class(this._wrapped.clone(inner), own);
  }

  /**
   * Whose parameter a key names, what that owner calls it, and the key in full.
   * @param {string} key
   */
  _locate(key) {
    const keys = this._keys;
    const fullKey = findKey(keys, key);
    if (fullKey === undefined) {
      const known = key.includes("__") ? keys : keys.map(bareName);
      const message = `${this._definition.type} has no option ${show(key)}. ${suggest(key, known)}`;
      throw new KernelscopeError("unknown-option", message);
    }
    const isOwn = Object.hasOwn(this._own, fullKey);
    return { isOwn, name: isOwn ? fullKey : fullKey.slice(this.#name.length + 2), fullKey };
  }

  /** @param {string} key */
  _sharesAlong(key) {
    const { isOwn, name } = this._locate(key);
    return Boolean(isOwn ? this._definition.pathParams?.includes(name) : this._wrapped._sharesAlong?.(name));
  }

  /** @param {string} method */
  _offers(method) {
    return !/transform$/i.test(method) && offers(this._wrapped, method);
  }

  /**
   * @param {MatrixLike} X
   * @returns {[Model, MatrixLike]}
   */
  _delegate(X) {
    return [this._wrapped, X];
  }

  /**
   * Takes on a fitted clone.
   * @param {{ model: Model } & Record<string, unknown>} state
   */
  _adopt(state) {
    this._state = /** @type {any} */ (state);
    this.warnings = [...(state.model.warnings ?? [])];
    return this;
  }
}

/**
 * A model without the wrappers around it.
 * @param {Model} model
 * @returns {Model}
 */
export const unwrapped = (model) => (model._wrapped ? unwrapped(model._wrapped) : model);
