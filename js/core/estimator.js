// The contract that every model, transformer and composite keeps. Members that start with an underscore are
// for the library's own use, and may change in any release.

import { overflow } from "./compute.js";
import { stateVersionOf } from "./definition.js";
import { collectWarnings, counted, KernelscopeError } from "./errors.js";
import { isRecord, toMatrix } from "./input.js";
import { findKey, keyedSchema, withValues } from "./keys.js";
import { resolveOptions } from "./schema.js";
import { count, decodeState, encodeState, isFiniteState } from "./state.js";
import { requireWeightable, toWeights } from "./weights.js";

/**
 * @import { Warn, Warning } from "./errors.js"
 * @import { Params, Schema } from "./schema.js"
 * @import { Layout, State } from "./state.js"
 */

export const MODEL_FORMAT = 1;

/**
 * @typedef {import("./definition.js").Definition} Definition
 *
 * @typedef {object} SavedModel
 * @property {number} kernelscopeModel The version of the format.
 * @property {string} type
 * @property {Record<string, unknown>} params
 * @property {Record<string, unknown> | null} state Null before a fit.
 * @property {number} [stateVersion] The version of the type's layout; absent for the first.
 * @property {Warning[]} warnings
 *
 * @typedef {Estimator<any, any>} AnyEstimator
 */

/**
 * @template {Schema} S
 * @template {Layout} L
 */
export class Estimator {
  /** @type {Definition} */
  static _definition;

  /** @param {Partial<Params<S>>} [options] */
  constructor(options) {
    const { type, schema } = this._definition;
    /** @type {Readonly<Params<S>>} */
    this.params = Object.freeze(resolveOptions(type, /** @type {S} */ (schema), options));
    /** @type {Warning[]} Doubts about the last fit. */
    this.warnings = [];
    /** @type {(State<L> & { nFeaturesIn: number }) | null} */
    this._state = null;
  }

  /** @returns {Definition} */
  get _definition() {
    return /** @type {typeof Estimator} */ (this.constructor)._definition;
  }

  /** @returns {Layout} */
  get _layout() {
    return { nFeaturesIn: count("features"), ...this._definition.layout };
  }

  /** What a grid or `clone` may change, in full. */
  get _keys() {
    const entries = Object.keys(keyedSchema(this._definition.schema, this.params)).filter((key) =>
      key.includes("__"),
    );
    return [...entries, ...Object.keys(this.params)];
  }

  /** What it does with rows. A composite answers for its last step. */
  get _role() {
    return this._definition.role;
  }

  /** Whether X may hold NaN. */
  get _acceptsMissing() {
    return false;
  }

  /** Whether `fit` takes `sampleWeight`. */
  get _takesWeights() {
    return this._definition.tags?.weights ?? false;
  }

  /**
   * The type to blame if it does not.
   * @returns {string}
   */
  get _weighedType() {
    return this._definition.type;
  }

  /** Whether X holds kernel values against the training rows, so that a split must cut its columns too. */
  get _isPairwise() {
    return this.params.kernel === "precomputed";
  }

  get _fitted() {
    if (this._state) return this._state;
    throw new KernelscopeError(
      "not-fitted",
      `This ${this._definition.type} has not been fitted. Call fit first.`,
    );
  }

  /** The number of columns that it was fitted on. */
  get nFeaturesIn() {
    return this._fitted.nFeaturesIn;
  }

  /**
   * An unfitted copy, with some parameters changed.
   * @param {Partial<Params<S>>} [overrides]
   * @returns {this}
   */
  clone(overrides = {}) {
    const Class = /** @type {new (options: unknown) => this} */ (this.constructor);
    return new Class(this._paramsWith(overrides));
  }

  /**
   * Plain data that `modelFromJSON` turns back into this estimator.
   * @returns {SavedModel}
   */
  toJSON() {
    return this._saved(this._savedParams(), this._state && encodeState(this._layout, this._state));
  }

  /**
   * @param {SavedModel["params"]} params
   * @param {SavedModel["state"]} state
   * @returns {SavedModel}
   */
  _saved(params, state) {
    const stateVersion = stateVersionOf(this._definition);
    return {
      kernelscopeModel: MODEL_FORMAT,
      type: this._definition.type,
      params,
      state,
      ...(stateVersion > 1 && { stateVersion }),
      warnings: structuredClone(this.warnings),
    };
  }

  /**
   * The options of a clone.
   * @param {unknown} overrides If not an object it is passed on, for the constructor to refuse.
   */
  _paramsWith(overrides) {
    const { schema } = this._definition;
    // A round trip copies what has a state of its own, such as a RandomState.
    const copies = Object.entries(this.params).map(([name, value]) => {
      const { encode, decode } = schema[name];
      return [name, encode && decode ? decode(encode(value)) : value];
    });
    if (!isRecord(overrides)) return overrides;
    const keys = this._keys;
    /** @type {Record<string, unknown>[]} */
    const [known, unknown] = [{}, Object.create(null)];
    for (const [key, value] of Object.entries(overrides)) {
      const full = findKey(keys, key);
      (full ? known : unknown)[full ?? key] = value;
    }
    return { ...withValues(Object.fromEntries(copies), known), ...unknown };
  }

  /** @returns {Record<string, unknown>} */
  _savedParams() {
    const { type, schema } = this._definition;
    const params = Object.entries(this.params).map(([name, value]) => {
      if (typeof value !== "function") return [name, schema[name].encode?.(value) ?? value];
      throw new KernelscopeError(
        "not-saveable",
        `${type}: ${name} is a function, and a saved model holds data only. Use a named ${name}.`,
      );
    });
    return Object.fromEntries(params);
  }

  /**
   * Rebuilds an estimator of this class from the parts of a saved model.
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} _restore Rebuilds an estimator that this one holds.
   * @returns {AnyEstimator}
   */
  static _restore(saved, _restore) {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass.
    const estimator = new this(decodeParams(this._definition.schema, saved.params));
    if (saved.state !== null) {
      estimator._state = /** @type {any} */ (decodeState(estimator._layout, saved.state));
      estimator._checkState();
    }
    return estimator;
  }

  /** Throws `damaged` if a loaded state is wrong in a way that its layout cannot express. */
  _checkState() {}

  /**
   * Runs a fit. The estimator changes only if it succeeds, and never takes on a value that is not finite.
   * @param {number} nFeaturesIn
   * @param {(warn: Warn) => State<L>} solve
   * @returns {this}
   */
  _commit(nFeaturesIn, solve) {
    const { warnings, warn } = collectWarnings();
    const state = { nFeaturesIn, ...solve(warn) };
    if (!isFiniteState(this._layout, state)) throw overflow();
    this._state = state;
    this.warnings = warnings;
    return this;
  }

  /**
   * Checked rows to fit on.
   * @param {unknown} X
   */
  _trainingRows(X) {
    return toMatrix(X, { allowMissing: this._acceptsMissing });
  }

  /**
   * Checked weights to fit with.
   * @param {unknown} sampleWeight
   * @param {number} length
   */
  _trainingWeights(sampleWeight, length) {
    requireWeightable(this, sampleWeight);
    return toWeights(sampleWeight, { length });
  }

  /**
   * Checked rows to predict or transform.
   * @param {unknown} X
   * @param {number} [width]
   */
  _rows(X, width = this.nFeaturesIn) {
    const rows = this._trainingRows(X);
    if (rows.cols === width) return rows;
    const remedy = this._isPairwise
      ? "With a precomputed kernel, give one column for each training row."
      : "Give the same columns as in the fit.";
    throw new KernelscopeError(
      "shape-mismatch",
      `X has ${counted(rows.cols, "column")}, but this ${this._definition.type} expects ${width}. ${remedy}`,
    );
  }
}

/**
 * Undoes each parameter's `encode`. The constructor that receives the result checks it.
 * @param {Schema} schema
 * @param {Record<string, unknown>} saved
 * @returns {Record<string, any>}
 */
export const decodeParams = (schema, saved) =>
  Object.fromEntries(
    Object.entries(saved).map(([name, value]) => [name, schema[name]?.decode?.(value) ?? value]),
  );
