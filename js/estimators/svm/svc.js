import { compute, output } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { choice } from "../../core/schema.js";
import { indices } from "../../core/state.js";
import { finite } from "../../core/transformer.js";
import { classWeightParam, rowWeights } from "../class-weight.js";
import { Classifier } from "../classifier.js";
import { KERNEL_SHAPE, SVM_PRICES } from "../usual-grids.js";
import {
  checkMachines,
  expansionOf,
  fittedValues,
  linearWeights,
  machinesLayout,
  renumbered,
  startsOf,
} from "./machines.js";
import { svmInPython } from "./python.js";
import { fitMachines, modelSchema, solveMachinePath, solverSchema } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Params } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 * @import { ClassWeight } from "../class-weight.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { Task } from "./solve.js"
 */

const schema = {
  ...modelSchema,
  classWeight: classWeightParam,
  decisionFunctionShape: choice({
    default: "ovr",
    choices: ["ovr", "ovo"],
    advanced: true,
    help: "With more than two classes, whether decisionFunction has a column for each class or for each pair.",
  }),
  ...solverSchema,
};
const layout = { ...machinesLayout, nSupport: indices("classes") };

/**
 * @param {ClassWeight} classWeight
 * @param {ClassTarget} target
 * @returns {Task}
 */
function classification(classWeight, target) {
  const { classes, codes } = target;
  const counts = new Int32Array(classes.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  const starts = startsOf(counts);
  const next = starts.slice();
  const order = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) order[next[codes[row]]++] = row;
  const weights = rowWeights(classWeight, target);
  return {
    solve: (X, kernel, run) => compute("svc_fit", X, kernel, classes.length, starts, order, weights, ...run),
    order,
    counts,
    weights: target.weights,
  };
}

/**
 * @param {Matrix} pairValues
 * @param {number} classCount
 * @param {{ confidence: boolean }} options
 */
function votes(pairValues, classCount, { confidence }) {
  if (classCount === 2) return pairValues;
  const scores = new Matrix(pairValues.rows, classCount);
  compute("svm_votes", pairValues, confidence, output(scores));
  return scores;
}

/**
 * The support vector classifier. With more than two classes, a machine for each pair of them casts a vote.
 * @extends {Classifier<typeof schema, typeof layout>}
 */
export class SVC extends Classifier {
  /** @type {Definition} */
  static _definition = {
    type: "SVC",
    title: "SVM",
    role: "classifier",
    schema,
    layout,
    pathParams: ["C"],
    tags: { kernel: true, margin: true, weights: true },
    counterpart: "SVR",
    usualGrid: { shape: KERNEL_SHAPE, penalty: SVM_PRICES },
    // Scores rank each class against the rest, whatever the shape.
    python: { ...svmInPython, substitute: "AnyKernelSVC", keywords: { decision_function_shape: false } },
  };

  /** The positions of the support vectors among the training rows: class by class, and ascending within each. */
  get support() {
    return this._fitted.support;
  }

  /** Those rows. With a precomputed kernel there are none. */
  get supportVectors() {
    return this._fitted.supportVectors ?? new Matrix(0, 0);
  }

  /** How many support vectors each class has. */
  get nSupport() {
    return this._fitted.nSupport;
  }

  /** A column for each support vector: its signed coefficient against each other class, in order. */
  get dualCoef() {
    return this._fitted.dualCoef;
  }

  /** With the linear kernel, the weights of the features: a row for each pair of classes. */
  get coef() {
    return linearWeights(this.#machines);
  }

  /** One for each pair of classes. */
  get intercept() {
    return this._fitted.intercepts;
  }

  /** The optimal value of the problem, summed over the pairs of classes. */
  get objective() {
    return this._fitted.objective;
  }

  /** The solver's steps, summed over the pairs of classes. */
  get nIter() {
    return this._fitted.nIter;
  }

  get converged() {
    return this._fitted.converged;
  }

  /**
   * With two classes a vector, positive for the second. With more, a Matrix. Shape "ovr" has a column for each
   * class: its votes, plus less than 1/3 for their confidence. Shape "ovo" has a column for each pair (0-1, 0-2,
   * ..., 1-2, ...), positive for the first of the two.
   * @param {MatrixLike} X
   * @returns {Float64Array | Matrix}
   */
  decisionFunction(X) {
    const byPair = this.params.decisionFunctionShape === "ovo" && this.classes.length > 2;
    return byPair ? this._raw(X) : super.decisionFunction(X);
  }

  get #machines() {
    return { ...this._fitted, kernel: { ...this.params, gamma: this._fitted.gamma } };
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    return fitMachines(this.params, classification(this.params.classWeight, target), X, warn);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return solveMachinePath(settings, classification(settings[0].classWeight, target), X, XHeldOut);
  }

  /**
   * @param {State<typeof layout>} state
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

  /**
   * @param {Matrix} raw
   * @param {number} classCount
   */
  _decisions(raw, classCount) {
    return votes(raw, classCount, { confidence: true });
  }

  /**
   * As in scikit-learn, a tied vote goes to the first class, whatever the confidence.
   * @param {Matrix} raw
   * @param {number} classCount
   */
  _codes(raw, classCount) {
    return super._codes(votes(raw, classCount, { confidence: false }), classCount);
  }

  _checkState() {
    checkMachines(this.#machines, this._fitted);
  }
}
