import { asRow } from "../../core/matrix.js";
import { isBeyondPairwise } from "../kernels/options.js";
import { Regressor } from "../regressor.js";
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
 * @import { Weights } from "../../core/weights.js"
 * @import { SolveOptions } from "../predictor.js"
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
    tags: { kernel: true, weights: true },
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
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights }) {
    return solveKernelRidge(this.params, X, this._regression(y, weights), warn);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Params<typeof kernelRidgeSchema>[]} settings
   * @param {Weights} weights
   */
  _solvePath(X, y, XHeldOut, settings, weights) {
    return kernelRidgePath(settings, X, this._regression(y, weights), XHeldOut);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Params<typeof kernelRidgeSchema>[]} settings
   * @param {Weights} weights
   */
  _solveLeftOut(X, y, settings, weights) {
    return kernelRidgeLeftOut(settings, X, this._regression(y, weights));
  }

  /**
   * @param {Float64Array} y
   * @param {Weights} weights
   */
  _regression(y, weights) {
    return { targets: asRow(y), intercepts: new Float64Array(1), weights };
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
    const { gamma, centers, dualCoef } = this._fitted;
    return { kernel: { ...this.params, gamma }, centers, weights: dualCoef, intercepts: new Float64Array(1) };
  }

  _checkState() {
    checkCenters(this.params.kernel, this._fitted);
  }
}
