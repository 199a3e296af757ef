import { Estimator } from "../core/estimator.js";
import { isRecord } from "../core/input.js";
import { other } from "../core/schema.js";
import { allFinite } from "../core/state.js";
import { finite } from "../core/transformer.js";
import { withApproximationAdvice } from "./approximation/advice.js";
import { evaluate } from "./expansion.js";

/**
 * @import { Warn, Warning } from "../core/errors.js"
 * @import { MatrixLike } from "../core/input.js"
 * @import { LabelsLike } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Param, Schema } from "../core/schema.js"
 * @import { Layout, State } from "../core/state.js"
 * @import { Answers, Model } from "./compose/delegate.js"
 * @import { Expansion } from "./expansion.js"
 */

/**
 * @typedef {object} FitOptions
 * @property {{ X: MatrixLike, y: LabelsLike } | null} [validation] Rows that a model with epochs tracks its loss on.
 *
 * @typedef {{ raw: Matrix, warnings: Warning[] } | null} PathPoint What one setting gives for the held-out rows:
 *   what `_raw` would after a fit. Null leaves that setting to an ordinary fit.
 * @typedef {({ answers: Answers, warnings: Warning[] } | null)[]} PathAnswers The same, ready to be scored.
 */

/** @type {{ validation: Param<NonNullable<FitOptions["validation"]> | null> }} */
export const fitSchema = {
  validation: other({
    default: null,
    help: "Rows that a model with epochs tracks its loss on.",
    expected: "{ X, y }",
    accepts: (value) => value === null || isRecord(value),
  }),
};

/**
 * What classifiers and regressors share. A subclass supplies `_solve` and `_expansion`. If its definition names
 * `pathParams`, it supplies `_solvePath` too.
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
   * @param {FitOptions} _options
   * @returns {State<L>}
   */
  _solve(_X, _target, _warn, _options) {
    throw new TypeError("A model must define _solve.");
  }

  /**
   * @abstract
   * @returns {Expansion}
   */
  _expansion() {
    throw new TypeError("A model must define _expansion.");
  }

  /**
   * Fits several settings on the same rows, sharing work, and applies each to held-out rows. It leaves this
   * estimator as it is.
   * @param {Matrix} _X
   * @param {Target} _target
   * @param {Matrix} _XHeldOut
   * @param {Record<string, any>[]} settings Full, checked parameters that differ only in the `pathParams`.
   * @returns {PathPoint[]}
   */
  _solvePath(_X, _target, _XHeldOut, settings) {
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
   * @returns {PathAnswers}
   */
  _pathAnswers(models, X, y, XHeldOut) {
    const [model] = models;
    const target = model._target(y, X.rows);
    const settings = models.map(({ params }) => params);
    return this._solvePath(this._trainingRows(X), target, this._trainingRows(XHeldOut), settings).map(
      (point) =>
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
}
