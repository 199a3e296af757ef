import { asRow } from "../../core/matrix.js";
import { Regressor } from "../regressor.js";
import { ALPHAS } from "../usual-grids.js";
import { linearLayout, ridgePath, ridgeSchema, solveRidge } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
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
   */
  _solve(X, y, warn) {
    const { alpha, fitIntercept } = this.params;
    return solveRidge({ X, targets: asRow(y), fitIntercept }, alpha, warn);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Record<string, any>[]} settings
   */
  _solvePath(X, y, XHeldOut, settings) {
    return ridgePath({ X, targets: asRow(y), fitIntercept: settings[0].fitIntercept }, XHeldOut, settings);
  }

  _expansion() {
    const { weights, intercepts } = this._fitted;
    return { weights, intercepts };
  }
}
