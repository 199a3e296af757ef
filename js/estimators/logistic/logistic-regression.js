import { matrix } from "../../core/state.js";
import { LOGISTIC_PRICES } from "../usual-grids.js";
import { LogisticClassifier, logisticLayout } from "./logistic-classifier.js";
import { newtonPath, newtonSchema, PYTHON_TOL, solveNewton, tolInPython } from "./newton.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { Setting } from "./newton.js"
 */

const layout = { weights: matrix("outputs", "features"), ...logisticLayout };

/**
 * Minimises `C sum(log loss) + |w|^2 / 2` by Newton's method.
 * @extends {LogisticClassifier<typeof newtonSchema, typeof layout>}
 */
export class LogisticRegression extends LogisticClassifier {
  /** @type {Definition} */
  static _definition = {
    type: "LogisticRegression",
    title: "Logistic",
    role: "classifier",
    schema: newtonSchema,
    layout,
    pathParams: ["C"],
    tags: { probabilities: true, weights: true },
    counterpart: "LinearRegression",
    usualGrid: { penalty: LOGISTIC_PRICES },
    python: {
      module: "sklearn.linear_model",
      keywords: { solver: '"newton-cholesky"', tol: PYTHON_TOL },
      valueCode: tolInPython,
    },
  };

  /** A row for each decision value, and a column for each feature. */
  get coef() {
    return this._fitted.weights;
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    return solveNewton({ X, target }, this.params, warn);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Setting[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return newtonPath({ X, target }, XHeldOut, settings);
  }
}
