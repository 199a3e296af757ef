import { compute } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { number } from "../../core/schema.js";
import { finite } from "../../core/transformer.js";
import { Regressor } from "../regressor.js";
import { KERNEL_SHAPE, SVM_PRICES } from "../usual-grids.js";
import {
  checkMachines,
  expansionOf,
  fittedValues,
  linearWeights,
  machinesLayout,
  renumbered,
} from "./machines.js";
import { svmInPython } from "./python.js";
import { fitMachines, modelSchema, solveMachinePath, solverSchema } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Params } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { SolveOptions } from "../predictor.js"
 * @import { Task } from "./solve.js"
 */

const schema = {
  ...modelSchema,
  epsilon: number({
    default: 0.1,
    min: 0,
    slider: { min: 0.001, max: 100, log: true },
    simpler: "higher",
    help: "The half-width of the tube within which errors cost nothing, in the target's units after any transformation.",
  }),
  ...solverSchema,
};

/**
 * @param {Float64Array} y
 * @param {Weights} weights
 * @returns {Task}
 */
const regression = (y, weights) => ({
  solve: (X, kernel, run) => compute("svr_fit", X, kernel, y, weights, ...run),
  order: new Int32Array(y.length).map((_, row) => row),
  counts: Int32Array.of(y.length, 0),
  weights,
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
    tags: { kernel: true, margin: true, targetUnits: ["C", "epsilon", "tol"], weights: true },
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
    const { gamma, support } = this._fitted;
    return { ...this._fitted, kernel: { ...this.params, gamma }, nSupport: Int32Array.of(support.length, 0) };
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights }) {
    const { nSupport: _, ...state } = fitMachines(this.params, regression(y, weights), X, warn);
    return state;
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   * @param {Weights} weights
   */
  _solvePath(X, y, XHeldOut, settings, weights) {
    return solveMachinePath(settings, regression(y, weights), X, XHeldOut);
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
