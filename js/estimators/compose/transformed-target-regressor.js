import { compute, updated } from "../../core/compute.js";
import { KernelscopeError, warning } from "../../core/errors.js";
import { toVector } from "../../core/input.js";
import { Matrix } from "../../core/matrix.js";
import { readable } from "../../core/remedies.js";
import { boolean, other } from "../../core/schema.js";
import { damaged } from "../../core/state.js";
import { finite } from "../../core/transformer.js";
import { weightsIn } from "../../core/weights.js";
import { r2Score } from "../../metrics/index.js";
import { offers, saveHeld } from "./delegate.js";
import { countedTarget, fitTarget, inTargetUnits, linked, scaled } from "./target-transform.js";
import { Wrapper } from "./wrapper.js";

/**
 * @import { AnyEstimator, Definition, SavedModel } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Field } from "../../core/state.js"
 * @import { WeightOptions, Weights } from "../../core/weights.js"
 * @import { FitOptions, PathAnswers } from "../predictor.js"
 * @import { Model } from "./delegate.js"
 * @import { TargetOptions } from "./target-transform.js"
 */

/** @param {any} value */
const isInvertible = (value) =>
  typeof value?.fit === "function" && typeof value.clone === "function" && offers(value, "inverseTransform");

/** @param {string} help */
const functionParam = (help) =>
  other({
    default: /** @type {TargetOptions["func"]} */ (null),
    help,
    expected: "null, or a function from a number to a number",
    accepts: (value) => value === null || typeof value === "function",
  });

const schema = {
  transformer: other({
    default: /** @type {TargetOptions["transformer"]} */ (null),
    help: 'What is done to the target. "standardize" is a StandardScaler, and "log" is the logarithm and then one.',
    expected: 'null, "standardize", "log", or a transformer with inverseTransform',
    accepts: (value) => value === null || value === "standardize" || value === "log" || isInvertible(value),
  }),
  func: functionParam(
    "In place of a transformer, a function such as Math.log1p. Such a model cannot be saved.",
  ),
  inverseFunc: functionParam("What undoes func, such as Math.expm1."),
  checkInverse: boolean({
    default: true,
    help: "Whether to warn if the way back does not give the target again.",
  }),
};

/** How far the way back may miss, as a share of the largest target. */
const ROUND_TRIP = 1e-7;

/** @typedef {{ scaler: Field<Model | null> }} FittedLayout */

/**
 * A regressor that is fitted on a transformed target, and predicts in the target's own units.
 * @extends {Wrapper<typeof schema, FittedLayout>}
 */
export class TransformedTargetRegressor extends Wrapper {
  /** @type {Definition} */
  static _definition = {
    type: "TransformedTargetRegressor",
    title: "Transformed target",
    role: "composite",
    wraps: "regressor",
    schema,
    layout: {},
    tags: { scalesTarget: true },
    python: { module: "sklearn.compose" },
  };

  /**
   * @param {Model} regressor
   * @param {Partial<Params<typeof schema>>} [options]
   */
  constructor(regressor, options) {
    super("regressor", regressor, options);
    const { transformer, func, inverseFunc } = this._own;
    if (Boolean(func) !== Boolean(inverseFunc) || (func && transformer)) {
      throw new KernelscopeError(
        "invalid-option",
        "TransformedTargetRegressor: give either a transformer, or both func and inverseFunc.",
      );
    }
  }

  /** After a fit, a clone of the one given, fitted on the transformed target. */
  get regressor() {
    return this._wrapped;
  }

  /** The fitted transformer, or null if there is none. With "log", it is the scaler of the logarithms. */
  get transformer() {
    return this._fitted.scaler;
  }

  /**
   * @param {MatrixLike} X
   * @param {ArrayLike<number>} y
   * @param {FitOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    const rows = this._trainingRows(X);
    const weights = this._trainingWeights(options?.sampleWeight, rows.rows);
    const values = countedTarget(toVector(y, { length: rows.rows }), weights);
    const { scaler, target } = fitTarget(this._own, values, weights);
    const doubts = this.#roundTripDoubts(values, scaler, target);
    const model = this._wrapped.clone();
    model.fit(rows, target, options);
    this._adopt({ model, scaler }).warnings.push(...doubts);
    return this;
  }

  /**
   * @param {MatrixLike} X
   * @param {...any} options Passed on to the regressor. A spread needs the transformer "standardize".
   * @returns {any} What the regressor gives, in the target's units.
   */
  predict(X, ...options) {
    const { scaler } = this._fitted;
    const said = this._wrapped.predict(X, ...options);
    if (!said.mean) return inTargetUnits(this._own, scaler, toVector(said, { name: "predict(X)" }));
    const { scale, isLog } = this._units ?? {};
    if (scale === undefined || isLog) {
      throw new KernelscopeError(
        "not-supported",
        'Only the transformer "standardize" keeps a spread symmetric. Ask the regressor, and transform the ends back.',
      );
    }
    /** @type {(spread: Float64Array, factor: number) => void} */
    const stretch = (spread, factor) => {
      const column = new Matrix(spread.length, 1, spread);
      compute("unstandardise", updated(column), null, Float64Array.of(factor));
      finite(column);
    };
    if (said.std) stretch(said.std, scale);
    if (said.cov) stretch(said.cov.data, scale * scale);
    return { ...said, mean: this._inTargetUnits(said.mean) };
  }

  /**
   * The coefficient of determination, R squared, in the target's own units.
   * @param {MatrixLike} X
   * @param {ArrayLike<number>} y
   * @param {WeightOptions} [options]
   * @returns {number}
   */
  score(X, y, options) {
    const predicted = this.predict(X);
    const sampleWeight = weightsIn("score", options, { length: predicted.length });
    return r2Score(toVector(y, { length: predicted.length }), predicted, { sampleWeight });
  }

  /** @returns {SavedModel} */
  toJSON() {
    const { transformer, func } = this._own;
    if (func) {
      throw new KernelscopeError(
        "not-saveable",
        "TransformedTargetRegressor: func is a function, and a saved model holds data only. Use a transformer.",
      );
    }
    /** @param {Model | string | null} held */
    const save = (held) => (held && typeof held === "object" ? saveHeld(held) : held);
    return this._saved(
      { regressor: saveHeld(this._wrapped), ...this._own, transformer: save(transformer) },
      this._state && { scaler: save(this._state.scaler) },
    );
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   */
  static _restore({ params: { regressor, transformer, ...options }, state }, restore) {
    /** @param {unknown} held @returns {any} */
    const open = (held) => (held && typeof held === "object" ? restore(held) : held);
    const restored = new TransformedTargetRegressor(open(regressor), {
      ...options,
      transformer: open(transformer),
    });
    if (state === null) return restored;
    const scaler = open(state.scaler);
    const suits =
      transformer === null
        ? scaler === null
        : isInvertible(scaler) && (typeof transformer !== "string" || scaler._state?.scale?.length === 1);
    if (!suits) throw damaged("state.scaler does not suit its transformer");
    return restored._adopt({ model: restored._wrapped, scaler });
  }

  /**
   * For a named transformer: the target, or its logarithm, is `offset` plus `scale` times the regressor's value.
   * @returns {{ offset: number, scale: number, isLog: boolean } | null}
   */
  get _units() {
    const { transformer } = this._own;
    const { scaler } = this._fitted;
    if (typeof transformer !== "string") return null;
    return { offset: scaler?.mean[0], scale: scaler?.scale[0], isLog: transformer === "log" };
  }

  /** @param {Float64Array} y */
  _transformed(y) {
    return scaled(this._fitted.scaler, linked(this._own, y));
  }

  /** @param {Float64Array} values Of the regressor. */
  _inTargetUnits(values) {
    return inTargetUnits(this._own, this._fitted.scaler, values);
  }

  /**
   * Refuses a target that cannot be transformed.
   * @param {unknown} y
   * @param {number} length
   */
  _target(y, length) {
    return linked(this._own, toVector(y, { length }));
  }

  /**
   * @param {TransformedTargetRegressor[]} models
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Weights} weights
   * @returns {PathAnswers}
   */
  _pathAnswers(models, X, y, XHeldOut, weights) {
    const values = countedTarget(y, weights);
    const { scaler, target } = fitTarget(this._own, values, weights);
    const doubts = this.#roundTripDoubts(values, scaler, target);
    const inner = models.map((model) => model._wrapped);
    /** @type {PathAnswers} */
    const points = this._wrapped._pathAnswers?.(inner, X, target, XHeldOut, weights) ?? [];
    return points.map(
      (point) =>
        point && {
          answers: {
            ...point.answers,
            predict: () => inTargetUnits(this._own, scaler, point.answers.predict()),
          },
          warnings: [...point.warnings, ...doubts],
        },
    );
  }

  /**
   * @param {Float64Array} y
   * @param {Model | null} scaler
   * @param {Float64Array} target
   */
  #roundTripDoubts(y, scaler, target) {
    const { checkInverse, transformer } = this._own;
    if (!checkInverse || typeof transformer === "string") return [];
    const back = inTargetUnits(this._own, scaler, target);
    const largest = y.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const row = y.findIndex((value, i) => Math.abs(back[i] - value) > ROUND_TRIP * largest);
    if (row < 0) return [];
    const problem =
      `The target ${readable(y[row])} comes back from its transformation as ${readable(back[row])}, so ` +
      "predictions are not in its units.";
    return [warning("not-inverse", problem, { values: { value: y[row], back: back[row] } })];
  }
}
