import { overflow } from "./compute.js";
import { Estimator } from "./estimator.js";
import { takeRows } from "./matrix.js";
import { resolveOptions } from "./schema.js";
import { allFinite } from "./state.js";
import { countedRows, weightSchema, whereCounted } from "./weights.js";

/**
 * @import { Warn } from "./errors.js"
 * @import { MatrixLike } from "./input.js"
 * @import { Matrix } from "./matrix.js"
 * @import { Schema } from "./schema.js"
 * @import { Layout, State } from "./state.js"
 * @import { WeightOptions, Weights } from "./weights.js"
 */

/**
 * @param {Matrix} result
 * @returns {Matrix} The same, unless it holds a value that is not finite.
 */
export function finite(result) {
  if (!allFinite(result.data)) throw overflow();
  return result;
}

/**
 * An estimator that turns rows into other rows. A subclass supplies `_learn` and `_transform`, and may supply:
 * - `_mapDirections(directions)`, if it is affine: the linear part of the map, for the fast surface route;
 * - `_featureNames(names)`: the names of its columns, given those of its input;
 * - `_isCostlyByRow`, if `_transform` takes so much longer than `_learn` that workers should share the rows;
 * - `inverseTransform(X)`.
 * @template {Schema} S
 * @template {Layout} L
 * @extends {Estimator<S, L>}
 */
export class Transformer extends Estimator {
  /**
   * @param {MatrixLike} X
   * @param {unknown} [_y] Ignored, as in scikit-learn.
   * @param {WeightOptions} [options]
   * @returns {this}
   */
  fit(X, _y, options) {
    const { sampleWeight } = resolveOptions("fit", weightSchema, options);
    const all = this._trainingRows(X);
    const weights = this._trainingWeights(sampleWeight, all.rows);
    const counted = countedRows(weights);
    const rows = counted ? takeRows(all, counted) : all;
    return this._commit(rows.cols, (warn) => this._learn(rows, warn, whereCounted(weights, weights)));
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  transform(X) {
    return finite(this._transform(this._rows(X)));
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y]
   * @param {WeightOptions} [options]
   * @returns {Matrix}
   */
  fitTransform(X, y, options) {
    const rows = this._trainingRows(X);
    return finite(this.fit(rows, y, options)._transform(rows));
  }

  /**
   * @abstract
   * @param {Matrix} _X
   * @param {Warn} _warn
   * @param {Weights} [_weights] Each above 0. Only a transformer with the tag `weights` gets any.
   * @returns {State<L>}
   */
  _learn(_X, _warn, _weights) {
    throw new TypeError("A transformer must define _learn.");
  }

  /**
   * @abstract
   * @param {Matrix} _X
   * @returns {Matrix} A new matrix.
   */
  _transform(_X) {
    throw new TypeError("A transformer must define _transform.");
  }
}
