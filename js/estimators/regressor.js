import { toVector } from "../core/input.js";
import { refuseOptions } from "../core/schema.js";
import { weightsIn } from "../core/weights.js";
import { r2Score } from "../metrics/index.js";
import { Predictor } from "./predictor.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Schema } from "../core/schema.js"
 * @import { Layout } from "../core/state.js"
 * @import { WeightOptions } from "../core/weights.js"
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
    return this._fit(X, y, options);
  }

  /**
   * @param {MatrixLike} X
   * @param {never} [options]
   * @returns {Float64Array}
   */
  predict(X, options) {
    refuseOptions(`${this._definition.type}'s predict`, options);
    return this._fromRaw(X, (raw) => raw.data);
  }

  /**
   * The coefficient of determination, R squared.
   * @param {MatrixLike} X
   * @param {ArrayLike<number>} y
   * @param {WeightOptions} [options]
   * @returns {number}
   */
  score(X, y, options) {
    const predicted = this.predict(X);
    const sampleWeight = weightsIn("score", options, { length: predicted.length });
    return r2Score(this._target(y, predicted.length), predicted, { sampleWeight });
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
