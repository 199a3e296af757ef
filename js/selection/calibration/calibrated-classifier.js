import { inBlocks } from "../../core/blocks.js";
import { compute, output, overflow, updated } from "../../core/compute.js";
import { KernelscopeError, show } from "../../core/errors.js";
import { decodeParams } from "../../core/estimator.js";
import { takeLabels, toLabels } from "../../core/labels.js";
import { copyOf, Matrix, transposed } from "../../core/matrix.js";
import { boolean, choice } from "../../core/schema.js";
import { damaged, decodeState, encodeState, isFiniteState } from "../../core/state.js";
import { weightsIn } from "../../core/weights.js";
import { answersAt, offers, saveHeld } from "../../estimators/compose/delegate.js";
import { LEAST_PROBABILITY } from "../../estimators/compose/fixed-threshold-classifier.js";
import { Wrapper } from "../../estimators/compose/wrapper.js";
import { LinearSVC } from "../../estimators/linear/linear-svc.js";
import { accuracyScore } from "../../metrics/index.js";
import { cvParam } from "../cv.js";
import { addProbabilities, fitCurves, METHODS, scoresOf } from "./curves.js";
import { fitOnAll, heldOutFits, oneOfEach, toTraining } from "./held-out.js";

/**
 * @import { AnyEstimator, Definition, SavedModel } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Labels, LabelsLike } from "../../core/labels.js"
 * @import { Params } from "../../core/schema.js"
 * @import { WeightOptions, Weights } from "../../core/weights.js"
 * @import { Answers, Model } from "../../estimators/compose/delegate.js"
 * @import { Curve } from "./curves.js"
 * @import { FoldedFitOptions } from "./held-out.js"
 *
 * @typedef {{ estimator: Model, calibrators: Curve[] }} Member
 */

const schema = {
  method: choice({
    default: "sigmoid",
    choices: ["sigmoid", "isotonic"],
    help: "The curve from scores to probabilities: an S, or any rising line, which needs about 1,000 rows.",
  }),
  cv: cvParam,
  ensemble: boolean({
    default: true,
    help: "Whether to average a model and a curve for each fold, or to keep one model fitted on every row.",
  }),
};

/**
 * Decision values that give these probabilities: the log-odds of two classes, or the logarithm of each of more.
 * @param {Matrix} probabilities
 */
function logOddsOf(probabilities) {
  const values = new Matrix(probabilities.rows, probabilities.cols === 2 ? 1 : probabilities.cols);
  compute("log_odds", probabilities, LEAST_PROBABILITY, output(values.data));
  return values;
}

/**
 * Gives any classifier probabilities, by a curve from its scores that is learned on held-out rows. It predicts the
 * most probable class.
 * @extends {Wrapper<typeof schema, {}>}
 */
export class CalibratedClassifierCV extends Wrapper {
  /** @type {Definition} */
  static _definition = {
    type: "CalibratedClassifierCV",
    title: "Calibration",
    role: "composite",
    wraps: "classifier",
    schema,
    layout: {},
    python: { module: "sklearn.calibration" },
  };

  /**
   * @param {Model} [estimator]
   * @param {Partial<Params<typeof schema>>} [options]
   */
  constructor(estimator = new LinearSVC(), options = undefined) {
    super("estimator", estimator, options);
    if (!offers(estimator, "decisionFunction") && !offers(estimator, "predictProba")) {
      const message = "CalibratedClassifierCV: the estimator needs a decisionFunction or a predictProba.";
      throw new KernelscopeError("invalid-option", message);
    }
    if (this._own.ensemble && this._isPairwise) {
      const message = "CalibratedClassifierCV: with a precomputed kernel, set ensemble to false.";
      throw new KernelscopeError("invalid-option", message);
    }
  }

  /**
   * Each fitted model with its curves: one curve for two classes, and otherwise one for each class.
   * @returns {Member[]}
   */
  get calibratedClassifiers() {
    return /** @type {any} */ (this._fitted).members;
  }

  /** @returns {Labels} */
  get classes() {
    return this.calibratedClassifiers[0].estimator.classes;
  }

  /** The loss curves of the first model, if it has them. */
  get history() {
    return this._wrapped.history;
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {FoldedFitOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    const training = toTraining(this, X, y, options);
    const { ensemble } = this._own;
    const parts = Array.from(
      heldOutFits(training, { isPooled: !ensemble }),
      ({ model, X: rows, ...target }) => ({
        ...target,
        scores: scoresOf(answersAt(model, rows)),
        warnings: model.warnings ?? [],
        model: ensemble && model,
      }),
    );
    const members = (ensemble ? parts.map((part) => [part]) : [parts]).map((pool) => ({
      estimator: pool[0].model || fitOnAll(training),
      calibrators: fitCurves(this.#method, training.classes, pool),
    }));
    const curves = members.flatMap(({ calibrators }) => calibrators);
    if (!curves.every((curve) => isFiniteState(this.#method.layout, curve))) throw overflow();
    this._adopt({ model: members[0].estimator, members });
    this.warnings = oneOfEach([this, training.folds, ...parts].flatMap(({ warnings }) => warnings));
    return this;
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix} A column for each class.
   */
  predictProba(X) {
    return this.#inBlocks(X, (probabilities) => probabilities);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Labels}
   */
  predict(X) {
    return this.#inBlocks(X, (probabilities) => this.#answers(probabilities).predict());
  }

  /**
   * With two classes the log-odds of the second. With more, the logarithm of each probability.
   * @param {MatrixLike} X
   * @returns {Float64Array | Matrix}
   */
  decisionFunction(X) {
    return this._classScores(X);
  }

  /**
   * The share of rows predicted correctly.
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {WeightOptions} [options]
   * @returns {number}
   */
  score(X, y, options) {
    const predicted = this.predict(X);
    const sampleWeight = weightsIn("score", options, { length: predicted.length });
    return accuracyScore(toLabels(y, { length: predicted.length }), predicted, { sampleWeight });
  }

  /** @returns {SavedModel} */
  toJSON() {
    const params = { ...this._own, cv: cvParam.encode?.(this._own.cv) };
    const members =
      this._state &&
      this.calibratedClassifiers.map(({ estimator, calibrators }) => ({
        estimator: saveHeld(estimator),
        calibrators: calibrators.map((curve) => encodeState(this.#method.layout, curve)),
      }));
    return this._saved({ estimator: saveHeld(this._wrapped.clone()), ...params }, members && { members });
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   */
  static _restore({ params: { estimator, ...options }, state }, restore) {
    const given = /** @type {Model} */ (/** @type {unknown} */ (restore(estimator)));
    const model = new CalibratedClassifierCV(given, decodeParams(schema, options));
    if (state === null) return model;
    if (!Array.isArray(state.members) || state.members.length === 0) {
      throw damaged(`state.members is ${show(state.members)}`);
    }
    const { layout, isSound } = model.#method;
    /** @type {Member[]} */
    const members = state.members.map((member) => ({
      estimator: /** @type {any} */ (restore(member?.estimator)),
      calibrators: [member.calibrators]
        .flat()
        .map((curve) => /** @type {any} */ (decodeState(layout, curve))),
    }));
    const labelsOf = (/** @type {Member} */ member) => {
      try {
        return Array.from(/** @type {Iterable<unknown>} */ (member.estimator.classes));
      } catch {
        throw damaged("one of its models is not a fitted classifier");
      }
    };
    const classes = labelsOf(members[0]);
    const agrees = (/** @type {Member} */ member) =>
      JSON.stringify(labelsOf(member)) === JSON.stringify(classes) &&
      member.calibrators.length === (classes.length === 2 ? 1 : classes.length) &&
      member.calibrators.every(isSound);
    if (!members.every(agrees)) throw damaged("its curves do not suit its models");
    return model._adopt({ model: members[0].estimator, members });
  }

  /** Whether its answers are those of several models, so that none of them can stand for it. */
  get _isEnsemble() {
    return this._own.ensemble;
  }

  get _takesGroups() {
    return true;
  }

  /** @param {string} method */
  _offers(method) {
    return ["predict", "predictProba", "decisionFunction", "_classScores", "score"].includes(method);
  }

  _sharesAlong() {
    return false;
  }

  /** @type {(y: unknown, length: number, weights: Weights) => unknown} */
  _target(y, length, weights) {
    return this._wrapped._target?.(y, length, weights);
  }

  /** @param {MatrixLike} X */
  _classScores(X) {
    return this.#inBlocks(X, (probabilities) => this.#answers(probabilities)._classScores());
  }

  /**
   * @param {MatrixLike} X
   * @returns {Answers}
   */
  _answersAt(X) {
    return this.#answers(this.predictProba(X));
  }

  /**
   * What follows from the probabilities, without holding them for every row at once.
   * @template Answer
   * @param {MatrixLike} X
   * @param {(probabilities: Matrix) => Answer} read
   */
  #inBlocks(X, read) {
    const members = this.calibratedClassifiers;
    return inBlocks(this._trainingRows(X), (rows) => {
      const sums = new Matrix(rows.rows, this.classes.length);
      for (const { estimator, calibrators } of members) {
        addProbabilities(this.#method, calibrators, scoresOf(answersAt(estimator, rows)), sums);
      }
      compute("standardise", updated(sums), null, new Float64Array(sums.cols).fill(members.length));
      return read(sums);
    });
  }

  /**
   * @param {Matrix} probabilities
   * @returns {Answers}
   */
  #answers(probabilities) {
    const { classes } = this;
    return {
      classes,
      predict() {
        const codes = new Int32Array(probabilities.rows);
        compute("choose_classes", probabilities, output(codes));
        return takeLabels(classes, codes);
      },
      _classScores: () => (classes.length === 2 ? logOddsOf(probabilities).data : logOddsOf(probabilities)),
      predictProba: () => probabilities,
    };
  }

  /**
   * Its decision values from those of its one model. Both have a row for each curve.
   * @param {Matrix} scores
   */
  _calibrated(scores) {
    const probabilities = new Matrix(scores.cols, this.classes.length);
    addProbabilities(this.#method, this.calibratedClassifiers[0].calibrators, copyOf(scores), probabilities);
    return transposed(logOddsOf(probabilities));
  }

  get #method() {
    return METHODS[this._own.method];
  }
}
