import { transposed } from "../../core/matrix.js";
import { vector } from "../../core/state.js";
import { Classifier } from "../classifier.js";
import { codedTargets, codingParam } from "../ridge-coding.js";
import { ALPHAS, KERNEL_SHAPE } from "../usual-grids.js";
import { kernelRidgeLeftOut } from "./leave-one-out.js";
import {
  checkCenters,
  kernelRidgeLayout,
  kernelRidgePath,
  kernelRidgeSchema,
  solveKernelRidge,
  withAllCenters,
} from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 * @import { ClassTarget } from "../classifier.js"
 */

const schema = { ...kernelRidgeSchema, coding: codingParam };
const layout = { ...kernelRidgeLayout("outputs"), intercepts: vector("outputs") };

/**
 * Kernel ridge on labels coded as numbers, with one regression for each class if there are more than two.
 * @extends {Classifier<typeof schema, typeof layout>}
 */
export class KernelRidgeClassifier extends Classifier {
  /** @type {Definition} */
  static _definition = {
    type: "KernelRidgeClassifier",
    title: "Kernel ridge",
    role: "classifier",
    schema,
    layout,
    pathParams: ["alpha"],
    tags: { kernel: true, weights: true },
    counterpart: "KernelRidge",
    usualGrid: { shape: KERNEL_SHAPE, penalty: ALPHAS },
  };

  /** A row for each training row, and a column for each regression. */
  get dualCoef() {
    return transposed(this._fitted.dualCoef);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    const regression = this._regression(target);
    return { ...solveKernelRidge(this.params, X, regression, warn), intercepts: regression.intercepts };
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return kernelRidgePath(settings, X, this._regression(target), XHeldOut);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Params<typeof schema>[]} settings
   */
  _solveLeftOut(X, target, settings) {
    return kernelRidgeLeftOut(settings, X, this._regression(target));
  }

  /** @param {ClassTarget} target */
  _regression(target) {
    const { targets, cut } = codedTargets(this.params.coding, target);
    return { targets, intercepts: new Float64Array(targets.rows).fill(0 - cut), weights: target.weights };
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
