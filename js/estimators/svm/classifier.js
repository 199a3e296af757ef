import { compute, output } from "../../core/compute.js";
import { classesOf, toLabels } from "../../core/labels.js";
import { Matrix } from "../../core/matrix.js";
import { choice } from "../../core/schema.js";
import { indices } from "../../core/state.js";
import { finite } from "../../core/transformer.js";
import { classWeightParam, rowWeights } from "../class-weight.js";
import { Classifier } from "../classifier.js";
import {
  checkMachines,
  expansionOf,
  fittedValues,
  linearWeights,
  machinesLayout,
  pairCount,
  renumbered,
  startsOf,
} from "./machines.js";
import { fitMachines, joinParts, solveMachinePath, solvePart } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { LabelsLike } from "../../core/labels.js"
 * @import { Params } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { FitOptions, SolveOptions } from "../predictor.js"
 * @import { solverSchema, svmKernelSchema } from "./schemas.js"
 * @import { Part, Task } from "./solve.js"
 */

/** @typedef {[first: number, end: number]} Pairs A range of the pairs of classes, without `end` itself. */

export const classesSchema = {
  classWeight: classWeightParam,
  decisionFunctionShape: choice({
    default: "ovr",
    choices: ["ovr", "ovo"],
    advanced: true,
    help: "With more than two classes, whether the decision values have a column for each class or for each pair.",
  }),
};
export const layout = { ...machinesLayout, nSupport: indices("classes") };

/**
 * @param {Params<typeof classesSchema> & { nu?: number }} params
 * @param {ClassTarget} target
 * @param {Pairs} [pairs]
 * @returns {Task}
 */
function classification({ classWeight, nu }, target, pairs = [0, pairCount(target.classes.length)]) {
  const { classes, codes } = target;
  const counts = new Int32Array(classes.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  const starts = startsOf(counts);
  const next = starts.slice();
  const order = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) order[next[codes[row]]++] = row;
  const weights = rowWeights(classWeight, target);
  const findsMargin = nu !== undefined;
  return {
    solve: (X, kernel, run) =>
      compute("svc_fit", X, kernel, classes.length, starts, order, weights, findsMargin, ...pairs, ...run),
    findsMargin,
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
 * What SVC and NuSVC share.
 * @template {typeof svmKernelSchema & typeof classesSchema & typeof solverSchema} S
 * @extends {Classifier<S, typeof layout>}
 */
export class SupportVectorClassifier extends Classifier {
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
    return byPair ? this._fromRaw(X, (raw) => raw) : super.decisionFunction(X);
  }

  get #machines() {
    return { ...this._fitted, kernel: { ...this.params, gamma: this._fitted.gamma } };
  }

  /**
   * @param {ClassTarget} target
   * @param {Pairs} [pairs]
   */
  _task(target, pairs) {
    return classification(this.params, target, pairs);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, target, warn, { solved }) {
    const { state, nSupport } = fitMachines(this.params, this._task(target), X, warn, solved);
    return { ...state, nSupport };
  }

  /**
   * Into how many independent parts a fit divides: its pairs of classes.
   * @param {LabelsLike} y
   */
  _partCount(y) {
    return pairCount(classesOf(toLabels(y)).length);
  }

  /**
   * Solves one share of the pairs, to the same bits as a whole fit does.
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {FitOptions | undefined} options
   * @param {{ part: number, parts: number }} share
   */
  _fitPart(X, y, options, { part, parts }) {
    const { rows, target } = this._problem(this._trainingRows(X), y, options?.sampleWeight ?? null);
    const edge = (/** @type {number} */ at) => Math.floor((at * pairCount(target.classes.length)) / parts);
    return solvePart(this.params, this._task(target, [edge(part), edge(part + 1)]), rows);
  }

  /**
   * @param {Part | undefined} whole The shares that have come so far.
   * @param {Part} part From `_fitPart`.
   */
  _joinPart(whole, part) {
    return whole ? joinParts(whole, part) : part;
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {FitOptions | undefined} options
   * @param {Part} solved Every share, joined.
   */
  _fitFromParts(X, y, options, solved) {
    return this._fit(X, y, options, ({ classes }) => ({ classes }), solved);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Params<S>[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return solveMachinePath(settings, classification(settings[0], target), X, XHeldOut);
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
