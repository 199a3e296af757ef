import { transposed } from "../../core/matrix.js";
import { vector } from "../../core/state.js";
import { Classifier } from "../classifier.js";
import { codedTargets, codingParam } from "../ridge-coding.js";
import { checkCenters, kernelRidgeLayout, kernelRidgeSchema, solveKernelRidge } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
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
    const { targets, cut } = codedTargets(this.params.coding, target);
    const intercepts = new Float64Array(targets.rows).fill(0 - cut);
    return { ...solveKernelRidge(this.params, X, targets, warn), intercepts };
  }

  _expansion() {
    const { gamma, centers, dualCoef, intercepts } = this._fitted;
    return { kernel: { ...this.params, gamma }, centers, weights: dualCoef, intercepts };
  }

  _checkState() {
    checkCenters(this.params.kernel, this._fitted);
  }
}
