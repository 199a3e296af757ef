import { compute } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { finite } from "../../core/transformer.js";
import { Regressor } from "../regressor.js";
import {
  checkMachines,
  expansionOf,
  fittedValues,
  linearWeights,
  renumbered,
  soleMachine,
} from "./machines.js";
import { solveMachinePath, withoutClasses } from "./solve.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Params } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { machinesLayout } from "./machines.js"
 * @import { solverSchema, svmKernelSchema } from "./schemas.js"
 * @import { Setting, Task } from "./solve.js"
 */

/**
 * @param {Setting} params
 * @param {Float64Array} y
 * @param {Weights} weights
 * @returns {Task}
 */
export const regression = ({ nu }, y, weights) => ({
  solve: (X, kernel, run) => compute("svr_fit", X, kernel, y, weights, nu !== undefined, ...run),
  ...withoutClasses(y.length),
  weights,
});

/**
 * What SVR and NuSVR share.
 * @template {typeof svmKernelSchema & typeof solverSchema} S
 * @extends {Regressor<S, typeof machinesLayout>}
 */
export class SupportVectorRegressor extends Regressor {
  /** The positions of the support vectors among the training rows, ascending. */
  get support() {
    return this._fitted.support;
  }

  /** Those rows. With a precomputed kernel there are none. */
  get supportVectors() {
    return this._fitted.supportVectors ?? new Matrix(0, 0);
  }

  /** The coefficient of each support vector, at most C times its row's weight in size. */
  get dualCoef() {
    return this._fitted.dualCoef.data;
  }

  /** With the linear kernel, the weights of the features. */
  get coef() {
    return linearWeights(this.#machines).data;
  }

  get intercept() {
    return this._fitted.intercepts[0];
  }

  /** The optimal value of the problem. */
  get objective() {
    return this._fitted.objective;
  }

  get nIter() {
    return this._fitted.nIter;
  }

  get converged() {
    return this._fitted.converged;
  }

  get #machines() {
    return soleMachine(this.params, this._fitted);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Params<S>[]} settings
   * @param {Weights} weights
   */
  _solvePath(X, y, XHeldOut, settings, weights) {
    return solveMachinePath(settings, regression(settings[0], y, weights), X, XHeldOut);
  }

  /**
   * @param {State<typeof machinesLayout>} state
   * @param {Int32Array} counted
   */
  _overAllRows(state, counted) {
    return renumbered(state, counted);
  }

  _expansion() {
    return expansionOf(this.#machines, this.nFeaturesIn);
  }

  /** @param {MatrixLike} X */
  _raw(X) {
    return finite(fittedValues(this.#machines, this._rows(X)));
  }

  _checkState() {
    checkMachines(this.#machines, this._fitted);
  }
}
