import { inBlocks } from "../core/blocks.js";
import { Estimator } from "../core/estimator.js";
import { isRecord } from "../core/input.js";
import { takeLabels, toLabels } from "../core/labels.js";
import { takeColumns, takeRows } from "../core/matrix.js";
import { other, resolveOptions } from "../core/schema.js";
import { allFinite } from "../core/state.js";
import { finite } from "../core/transformer.js";
import { countedRows, sampleWeightParam } from "../core/weights.js";
import { withApproximationAdvice } from "./approximation/advice.js";
import { evaluate } from "./expansion.js";
import { requireSquare } from "./kernels/input.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Schema } from "../core/schema.js"
 * @import { Layout, State } from "../core/state.js"
 * @import { Weights } from "../core/weights.js"
 * @import { Answers, Model } from "./compose/delegate.js"
 * @import { Expansion } from "./expansion.js"
 */

/**
 * @typedef {object} FitOptions
 * @property {ArrayLike<number> | null} [sampleWeight] How much each row counts.
 * @property {{ X: MatrixLike, y: LabelsLike, sampleWeight?: ArrayLike<number> | null } | null} [validation] Rows that a
 *   model with epochs tracks its loss on.
 *
 * @typedef {Pick<FitOptions, "validation"> & { weights: Weights, solved?: any }} SolveOptions Each weight
 *   is above 0.
 *
 * @typedef {{ raw: Matrix, warnings: Warning[] } | null} PathPoint What one setting gives for the held-out rows:
 *   what `_raw` would after a fit. Null leaves that setting to an ordinary fit.
 * @typedef {({ answers: Answers, warnings: Warning[] } | null)[]} PathAnswers The same, ready to be scored.
 */

export const fitSchema = {
  sampleWeight: sampleWeightParam,
  validation: other({
    default: /** @type {NonNullable<FitOptions["validation"]> | null} */ (null),
    help: "Rows that a model with epochs tracks its loss on.",
    expected: "{ X, y }",
    accepts: (value) => value === null || isRecord(value),
  }),
};

/**
 * What classifiers and regressors share. A subclass supplies `_solve`, and `_expansion` unless it is linear. If its
 * definition names `pathParams`, it supplies `_solvePath` too.
 * @template {Schema} S
 * @template {Layout} L
 * @template Target y, checked and in the form that the core takes.
 * @extends {Estimator<S, L>}
 */
export class Predictor extends Estimator {
  /**
   * @abstract
   * @param {Matrix} _X Not to be kept without a copy.
   * @param {Target} _target
   * @param {Warn} _warn
   * @param {SolveOptions} _options
   * @returns {State<L>}
   */
  _solve(_X, _target, _warn, _options) {
    throw new TypeError("A model must define _solve.");
  }

  /**
   * @abstract
   * @param {unknown} _y
   * @param {number} _length
   * @param {Weights} [_weights]
   * @returns {Target}
   */
  _target(_y, _length, _weights) {
    throw new TypeError("A model must define _target.");
  }

  /**
   * Turns a fit on some rows into that of all of X, where the others have the weight 0. A model whose state speaks of
   * training rows overrides it.
   * @param {State<L>} state
   * @param {Int32Array} _counted
   * @param {Matrix} _X
   * @returns {State<L>}
   */
  _overAllRows(state, _counted, _X) {
    return state;
  }

  /**
   * What there is to fit, without the rows of weight 0. `counted` lists the rest, unless that is all of them.
   * @param {Matrix} X
   * @param {unknown} y
   * @param {unknown} sampleWeight
   */
  _problem(X, y, sampleWeight) {
    const given = this._trainingWeights(sampleWeight, X.rows);
    const counted = countedRows(given);
    if (!given || !counted)
      return { rows: X, target: this._target(y, X.rows, given), weights: given, counted };
    const labels = takeLabels(toLabels(y, { length: X.rows }), counted);
    const weights = takeLabels(given, counted);
    const rows = takeRows(this._isPairwise ? takeColumns(requireSquare(X), counted) : X, counted);
    return { rows, target: this._target(labels, rows.rows, weights), weights, counted };
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} y
   * @param {FitOptions | undefined} options
   * @param {(target: Target) => object} [describe] What the state holds of the target.
   * @param {unknown} [solved] What workers have solved already, for a model with `_fitPart`.
   * @returns {this}
   */
  _fit(X, y, options, describe, solved) {
    const { sampleWeight, validation } = resolveOptions("fit", fitSchema, options);
    const all = this._trainingRows(X);
    const { rows, target, weights, counted } = this._problem(all, y, sampleWeight);
    return this._commit(all.cols, (warn) => {
      const state = this._solve(rows, target, warn, { validation, weights, solved });
      return { ...describe?.(target), ...(counted ? this._overAllRows(state, counted, all) : state) };
    });
  }

  /**
   * The fit as a weighted sum. This serves a linear model whose state has `weights` and `intercepts`.
   * @returns {Expansion}
   */
  _expansion() {
    const { weights, intercepts } = /** @type {State<any>} */ (this._fitted);
    return /** @type {Expansion} */ ({ weights, intercepts });
  }

  /**
   * Fits several settings on the same rows, sharing work, and applies each to held-out rows. It leaves this
   * estimator as it is.
   * @param {Matrix} _X
   * @param {Target} _target
   * @param {Matrix} _XHeldOut
   * @param {Record<string, any>[]} settings Full, checked parameters that differ only in the `pathParams`.
   * @param {Weights} [_weights]
   * @returns {PathPoint[]}
   */
  _solvePath(_X, _target, _XHeldOut, settings, _weights) {
    return settings.map(() => null);
  }

  /**
   * Whether `_solvePath` shares work along this parameter.
   * @param {string} name
   */
  _sharesAlong(name) {
    return this._definition.pathParams?.includes(name) ?? false;
  }

  /**
   * @param {Model[]} models Clones of this one that differ only where it shares work.
   * @param {Matrix} X
   * @param {unknown} y
   * @param {Matrix} XHeldOut
   * @param {Weights} [sampleWeight]
   * @returns {PathAnswers}
   */
  _pathAnswers(models, X, y, XHeldOut, sampleWeight) {
    const [model] = models;
    const { rows, target, weights, counted } = model._problem(this._trainingRows(X), y, sampleWeight);
    const heldOut = this._trainingRows(
      counted && this._isPairwise ? takeColumns(XHeldOut, counted) : XHeldOut,
    );
    const settings = models.map(({ params }) => params);
    return this._solvePath(rows, target, heldOut, settings, weights).map((point) =>
      point && allFinite(point.raw.data)
        ? { answers: model._answers(point.raw, target), warnings: point.warnings }
        : null,
    );
  }

  /**
   * @param {number} nFeaturesIn
   * @param {(warn: Warn) => State<L>} solve
   * @returns {this}
   */
  _commit(nFeaturesIn, solve) {
    return withApproximationAdvice(this, () => super._commit(nFeaturesIn, solve));
  }

  /**
   * The expansion's outputs for rows that are yet to be checked.
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  _raw(X) {
    const rows = this._rows(X);
    return finite(evaluate(this._expansion(), rows));
  }

  /** How many columns `_raw` gives. */
  get _outputCount() {
    return /** @type {{ intercepts?: Float64Array }} */ (this._fitted).intercepts?.length ?? 1;
  }

  /**
   * What follows from `_raw` for rows that are yet to be checked, without holding it for them all at once.
   * @template Answer
   * @param {MatrixLike} X
   * @param {(raw: Matrix) => Answer} read
   */
  _fromRaw(X, read) {
    return inBlocks(this._rows(X), (rows) => read(this._raw(rows)), this._outputCount);
  }
}
