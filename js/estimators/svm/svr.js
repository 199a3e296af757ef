import { compute } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { number } from "../../core/schema.js";
import { finite } from "../../core/transformer.js";
import { Regressor } from "../regressor.js";
import { KERNEL_SHAPE, SVM_PRICES } from "../usual-grids.js";
import { checkMachines, expansionOf, fittedValues, linearWeights, machinesLayout } from "./machines.js";
import { svmInPython } from "./python.js";
import { fitMachines, modelSchema, solveMachinePath, solverSchema } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Task } from "./solve.js"
 */

const schema = {
  ...modelSchema,
  epsilon: number({
    default: 0.1,
    min: 0,
    slider: { min: 0.001, max: 100, log: true },
    help: "The half-width of the tube within which errors cost nothing, in the target's units after any transformation.",
  }),
  ...solverSchema,
};

/**
 * @param {Float64Array} y
 * @returns {Task}
 */
const regression = (y) => ({
  solve: (X, kernel, run) => compute("svr_fit", X, kernel, y, ...run),
  order: new Int32Array(y.length).map((_, row) => row),
  counts: Int32Array.of(y.length, 0),
});

/**
 * Support vector regression: the flattest function that keeps most targets within epsilon.
 * @extends {Regressor<typeof schema, typeof machinesLayout>}
 */
export class SVR extends Regressor {
  /** @type {Definition} */
  static _definition = {
    type: "SVR",
    title: "SVM",
    role: "regressor",
    schema,
    layout: machinesLayout,
    pathParams: ["C", "epsilon"],
    tags: { kernel: true, margin: true, targetUnits: ["C", "epsilon", "tol"] },
    counterpart: "SVC",
    usualGrid: { shape: KERNEL_SHAPE, penalty: SVM_PRICES },
    python: { ...svmInPython, substitute: "AnyKernelSVR" },
  };

  /** The positions of the support vectors among the training rows, ascending. */
  get support() {
    return this._fitted.support;
  }

  /** Those rows. With a precomputed kernel there are none. */
  get supportVectors() {
    return this._fitted.supportVectors ?? new Matrix(0, 0);
  }

  /** The coefficient of each support vector, between -C and C. */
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
    const { gamma, support } = this._fitted;
    return { ...this._fitted, kernel: { ...this.params, gamma }, nSupport: Int32Array.of(support.length, 0) };
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   */
  _solve(X, y, warn) {
    const { nSupport: _, ...state } = fitMachines(this.params, regression(y), X, warn);
    return state;
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   */
  _solvePath(X, y, XHeldOut, settings) {
    return solveMachinePath(settings, regression(y), X, XHeldOut);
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
