import { copyOf, transposed } from "../../core/matrix.js";
import { checkCenters, kernelRidgeLayout, withAllCenters } from "../kernel-ridge/solve.js";
import { kernelSchema, resolveGamma, traitsOf } from "../kernels/index.js";
import { KERNEL_SHAPE, LOGISTIC_PRICES } from "../usual-grids.js";
import { LogisticClassifier, logisticLayout } from "./logistic-classifier.js";
import { newtonPath, newtonSchema, solveNewton, tolInPython } from "./newton.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 * @import { ClassTarget } from "../classifier.js"
 */

const schema = { ...kernelSchema({ kernel: "rbf", gamma: "scale", coef0: 1 }), ...newtonSchema };
const layout = { ...kernelRidgeLayout("outputs"), ...logisticLayout };

/**
 * @param {Params<typeof schema>} params
 * @param {Matrix} X
 * @param {ClassTarget} target
 */
const kernelOn = (params, X, { weights }) => ({ ...params, gamma: resolveGamma(params, X, weights) });

/**
 * Minimises `C sum(log loss) + a'Ka / 2` by Newton's method: logistic regression in the kernel's feature space.
 * @extends {LogisticClassifier<typeof schema, typeof layout>}
 */
export class KernelLogisticRegression extends LogisticClassifier {
  /** @type {Definition} */
  static _definition = {
    type: "KernelLogisticRegression",
    title: "Kernel logistic",
    role: "classifier",
    schema,
    layout,
    pathParams: ["C"],
    tags: { kernel: true, probabilities: true, weights: true },
    usualGrid: { shape: KERNEL_SHAPE, penalty: LOGISTIC_PRICES },
    python: { keywords: { tol: false }, valueCode: tolInPython },
  };

  /** A row for each training row, and a column for each decision value. */
  get dualCoef() {
    return transposed(this._fitted.dualCoef);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    const kernel = kernelOn(this.params, X, target);
    const { weights, ...outcome } = solveNewton({ X, target, kernel }, this.params, warn);
    const centers = traitsOf(kernel).isGiven ? null : copyOf(X);
    return { gamma: kernel.gamma, centers, dualCoef: weights, ...outcome };
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return newtonPath({ X, target, kernel: kernelOn(settings[0], X, target) }, XHeldOut, settings);
  }

  /**
   * @param {State<typeof layout>} state
   * @param {Int32Array} counted
   * @param {Matrix} X
   */
  _overAllRows(state, counted, X) {
    return withAllCenters(state, counted, X);
  }

  _expansion() {
    const { gamma, centers, dualCoef, intercepts } = this._fitted;
    return { kernel: { ...this.params, gamma }, centers, weights: dualCoef, intercepts };
  }

  _checkState() {
    checkCenters(this.params.kernel, this._fitted);
  }
}
