import { asRow } from "../../core/matrix.js";
import { Regressor } from "../regressor.js";
import { ALPHAS } from "../usual-grids.js";
import { linearLayout, ridgeLeftOut, ridgePath, ridgeSchema, solveRidge } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { SolveOptions } from "../predictor.js"
 */

const layout = linearLayout(1);

/**
 * Least squares with the penalty alpha |w|^2. The intercept is not penalised.
 * @extends {Regressor<typeof ridgeSchema, typeof layout>}
 */
export class Ridge extends Regressor {
  /** @type {Definition} */
  static _definition = {
    type: "Ridge",
    title: "Ridge",
    role: "regressor",
    schema: ridgeSchema,
    layout,
    pathParams: ["alpha"],
    tags: { weights: true },
    counterpart: "RidgeClassifier",
    usualGrid: { penalty: ALPHAS },
    python: { module: "sklearn.linear_model" },
  };

  /** The weight of each feature. */
  get coef() {
    return this._fitted.weights.data;
  }

  get intercept() {
    return this._fitted.intercepts[0];
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights }) {
    const { alpha, fitIntercept } = this.params;
    return solveRidge({ X, targets: asRow(y), fitIntercept, rowWeights: weights }, alpha, warn);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Record<string, any>[]} settings
   * @param {Weights} weights
   */
  _solvePath(X, y, XHeldOut, settings, weights) {
    const [{ fitIntercept }] = settings;
    return ridgePath({ X, targets: asRow(y), fitIntercept, rowWeights: weights }, XHeldOut, settings);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Record<string, any>[]} settings
   * @param {Weights} weights
   */
  _solveLeftOut(X, y, settings, weights) {
    const [{ fitIntercept }] = settings;
    return ridgeLeftOut({ X, targets: asRow(y), fitIntercept, rowWeights: weights }, settings);
  }
}
