import { asRow } from "../../core/matrix.js";
import { isBeyondPairwise } from "../kernels/options.js";
import { Regressor } from "../regressor.js";
import { ALPHAS, KERNEL_SHAPE } from "../usual-grids.js";
import {
  checkCenters,
  kernelRidgeLayout,
  kernelRidgePath,
  kernelRidgeSchema,
  solveKernelRidge,
} from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 */

const layout = kernelRidgeLayout(1);

/**
 * Ridge regression in a kernel's feature space: the coefficients solve (K + alpha I) a = y. It has no intercept.
 * @extends {Regressor<typeof kernelRidgeSchema, typeof layout>}
 */
export class KernelRidge extends Regressor {
  /** @type {Definition} */
  static _definition = {
    type: "KernelRidge",
    title: "Kernel ridge",
    role: "regressor",
    schema: kernelRidgeSchema,
    layout,
    pathParams: ["alpha"],
    tags: { kernel: true },
    counterpart: "KernelRidgeClassifier",
    usualGrid: { shape: KERNEL_SHAPE, penalty: ALPHAS },
    python: {
      module: "sklearn.kernel_ridge",
      substitute: "AnyKernelRidge",
      lacks: isBeyondPairwise,
    },
  };

  /** The coefficient of each training row. */
  get dualCoef() {
    return this._fitted.dualCoef.data;
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   */
  _solve(X, y, warn) {
    return solveKernelRidge(this.params, X, asRow(y), warn);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Params<typeof kernelRidgeSchema>[]} settings
   */
  _solvePath(X, y, XHeldOut, settings) {
    return kernelRidgePath(settings, X, this._regression(y), XHeldOut);
  }

  /** @param {Float64Array} y */
  _regression(y) {
    return { targets: asRow(y), intercepts: new Float64Array(1) };
  }

  _expansion() {
    const { gamma, centers, dualCoef } = this._fitted;
    return { kernel: { ...this.params, gamma }, centers, weights: dualCoef, intercepts: new Float64Array(1) };
  }

  _checkState() {
    checkCenters(this.params.kernel, this._fitted);
  }
}
