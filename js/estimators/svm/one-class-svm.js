import { compute } from "../../core/compute.js";
import { invalidInput, isRecord } from "../../core/input.js";
import { Matrix } from "../../core/matrix.js";
import { finite } from "../../core/transformer.js";
import { Predictor } from "../predictor.js";
import {
  checkMachines,
  expansionOf,
  fittedValues,
  linearWeights,
  machinesLayout,
  renumbered,
  soleMachine,
} from "./machines.js";
import { svmInPython } from "./python.js";
import { nuParam, solverSchema, svmKernelSchema } from "./schemas.js";
import { fitMachines, withoutClasses } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { State } from "../../core/state.js"
 * @import { WeightOptions, Weights } from "../../core/weights.js"
 * @import { SolveOptions } from "../predictor.js"
 * @import { Task } from "./solve.js"
 */

const schema = {
  ...svmKernelSchema,
  nu: nuParam(
    "higher",
    "At most this share of the training rows are left outside, and at least this share are support vectors.",
  ),
  ...solverSchema,
};

/**
 * @param {number} rows
 * @param {Weights} weights
 * @returns {Task}
 */
const detection = (rows, weights) => ({
  solve: (X, kernel, run) => compute("one_class_fit", X, kernel, weights, ...run),
  ...withoutClasses(rows),
  weights,
  isOneClass: true,
});

/**
 * Draws a boundary round most of the training rows, and calls what lies outside it an outlier.
 * @extends {Predictor<typeof schema, typeof machinesLayout, null>}
 */
export class OneClassSVM extends Predictor {
  /** @type {Definition} */
  static _definition = {
    type: "OneClassSVM",
    title: "One-class SVM",
    role: "detector",
    schema,
    layout: machinesLayout,
    tags: { kernel: true, margin: true, weights: true },
    usualParams: { nu: 0.1 },
    python: { ...svmInPython, substitute: "AnyKernelOneClassSVM" },
  };

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y] Not used.
   * @param {WeightOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    if (isRecord(y))
      throw invalidInput("OneClassSVM: fit takes its options third, as in fit(X, null, { sampleWeight }).");
    const rows = this._trainingRows(X);
    return this._fit(rows, new Float64Array(rows.rows), options);
  }

  /**
   * 1 for a row inside the boundary, and -1 for an outlier.
   * @param {MatrixLike} X
   * @returns {Float64Array}
   */
  predict(X) {
    return this.decisionFunction(X).map((value) => (value > 0 ? 1 : -1));
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y] Not used.
   * @param {WeightOptions} [options]
   */
  fitPredict(X, y, options) {
    return this.fit(X, y, options).predict(X);
  }

  /**
   * Positive inside the boundary, and negative outside.
   * @param {MatrixLike} X
   * @returns {Float64Array}
   */
  decisionFunction(X) {
    return this._fromRaw(X, (raw) => raw.data);
  }

  /**
   * The weighted sum of a row's kernel values, which is lower for a more unusual row.
   * @param {MatrixLike} X
   * @returns {Float64Array}
   */
  scoreSamples(X) {
    const { offset } = this;
    return this.decisionFunction(X).map((value) => value + offset);
  }

  /** The value of `scoreSamples` on the boundary. */
  get offset() {
    return 0 - this.intercept;
  }

  /** The positions of the support vectors among the training rows, ascending. */
  get support() {
    return this._fitted.support;
  }

  /** Those rows. With a precomputed kernel there are none. */
  get supportVectors() {
    return this._fitted.supportVectors ?? new Matrix(0, 0);
  }

  /** The coefficient of each support vector, at most its row's weight. */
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
    return { ...soleMachine(this.params, this._fitted), isOneClass: true };
  }

  _target() {
    return null;
  }

  /**
   * @param {Matrix} X
   * @param {null} _target
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, _target, warn, { weights }) {
    return fitMachines(this.params, detection(X.rows, weights), X, warn).state;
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
