import { toVector } from "../core/input.js";
import { refuseOptions, resolveOptions } from "../core/schema.js";
import { r2Score } from "../metrics/index.js";
import { fitSchema, Predictor } from "./predictor.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Schema } from "../core/schema.js"
 * @import { Layout } from "../core/state.js"
 * @import { FitOptions } from "./predictor.js"
 */

/**
 * A model that predicts a number.
 * @template {Schema} S
 * @template {Layout} L
 * @extends {Predictor<S, L, Float64Array>}
 */
export class Regressor extends Predictor {
  /**
   * @param {MatrixLike} X
   * @param {ArrayLike<number>} y
   * @param {FitOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    const checked = resolveOptions("fit", fitSchema, options);
    const rows = this._trainingRows(X);
    const target = this._target(y, rows.rows);
    return this._commit(rows.cols, (warn) => this._solve(rows, target, warn, checked));
  }

  /**
   * @param {MatrixLike} X
   * @param {never} [options]
   * @returns {Float64Array}
   */
  predict(X, options) {
    refuseOptions(`${this._definition.type}'s predict`, options);
    return this._raw(X).data;
  }

  /**
   * The coefficient of determination, R squared.
   * @param {MatrixLike} X
   * @param {ArrayLike<number>} y
   * @param {never} [options]
   * @returns {number}
   */
  score(X, y, options) {
    refuseOptions("score", options);
    const predicted = this.predict(X);
    return r2Score(this._target(y, predicted.length), predicted);
  }

  /**
   * @param {unknown} y
   * @param {number} length
   */
  _target(y, length) {
    return toVector(y, { length });
  }

  /**
   * What a scorer needs of a fitted model, from a point of a path.
   * @param {Matrix} raw
   */
  _answers(raw) {
    return { predict: () => raw.data };
  }
}
