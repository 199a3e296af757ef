import { compute, updated } from "../../core/compute.js";
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { classesOf, takeLabels, toLabels } from "../../core/labels.js";
import { takeColumns } from "../../core/matrix.js";
import { choice, number } from "../../core/schema.js";
import { weightsIn, whereCounted } from "../../core/weights.js";
import { positiveClass, posLabelParam } from "../../metrics/common.js";
import { accuracyScore } from "../../metrics/index.js";
import { answersAt, offers, saveHeld, typeOf } from "./delegate.js";
import { Wrapper } from "./wrapper.js";

/**
 * @import { AnyEstimator, Definition, SavedModel } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Labels, LabelsLike } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 * @import { WeightOptions, Weights } from "../../core/weights.js"
 * @import { FitOptions, PathAnswers } from "../predictor.js"
 * @import { Answers, GroupOptions, Model } from "./delegate.js"
 */

const schema = {
  threshold: number({
    default: "auto",
    choices: /** @type {const} */ (["auto"]),
    help: 'A row is positive if its score is at least this. "auto" is 0.5 for a probability, and otherwise 0.',
  }),
  posLabel: posLabelParam,
  responseMethod: choice({
    default: "auto",
    choices: ["auto", "decision_function", "predict_proba"],
    help: 'The score. "auto" is the probability of the positive class if there is one, and otherwise its decision value.',
  }),
};

/** Keeps the log-odds of 0 and 1 finite. */
export const LEAST_PROBABILITY = 1e-15;

/** @param {number} probability */
function logOdds(probability) {
  const odds = Float64Array.of(
    Math.max(probability, LEAST_PROBABILITY) / Math.max(1 - probability, LEAST_PROBABILITY),
  );
  compute("logarithms", 1, updated(odds));
  return odds[0];
}

/**
 * A classifier of two classes, with its cut at a score of your choosing. Only `predict` and `score` change.
 * @extends {Wrapper<typeof schema, {}>}
 */
export class FixedThresholdClassifier extends Wrapper {
  /** @type {Definition} */
  static _definition = {
    type: "FixedThresholdClassifier",
    title: "Fixed threshold",
    role: "composite",
    wraps: "classifier",
    schema,
    layout: {},
    pathParams: ["threshold"],
    python: { module: "sklearn.model_selection" },
  };

  /**
   * @param {Model} estimator If it is fitted already, this can predict without a fit of its own.
   * @param {Partial<Params<typeof schema>>} [options]
   */
  constructor(estimator, options) {
    super("estimator", estimator, options);
    const { threshold, responseMethod } = this._own;
    if (!offers(estimator, this.#isProbability ? "predictProba" : "decisionFunction")) {
      throw new KernelscopeError(
        "invalid-option",
        `FixedThresholdClassifier: responseMethod is ${show(responseMethod)}, but ${typeOf(estimator)} gives no ` +
          "such score. Use another, or another model.",
      );
    }
    if (this.#isProbability && !(this.#threshold >= 0 && this.#threshold <= 1)) {
      throw new KernelscopeError(
        "invalid-option",
        `FixedThresholdClassifier: threshold is ${threshold}, but it cuts a probability. It must be from 0 to 1.`,
        { values: { cause: "threshold-range", threshold } },
      );
    }
  }

  /** The model that gives the scores: after a fit, a fitted clone of the one given. */
  get estimator() {
    return this._wrapped;
  }

  /** @returns {Labels} */
  get classes() {
    return this._wrapped.classes;
  }

  /** The loss curves of the estimator, if it has them. */
  get history() {
    return this._wrapped.history;
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {FitOptions & GroupOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    const rows = this._trainingRows(X);
    const weights = this._trainingWeights(options?.sampleWeight, rows.rows);
    const labels = whereCounted(toLabels(y, { length: rows.rows }), weights);
    this._target(labels, labels.length, whereCounted(weights, weights));
    const model = this._wrapped.clone();
    model.fit(rows, y, options);
    return this._adopt({ model });
  }

  /**
   * @param {MatrixLike} X
   * @returns {Labels}
   */
  predict(X) {
    return this._answersAt(X).predict();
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
    return this._saved({ estimator: saveHeld(this._wrapped), ...this._own }, null);
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   */
  static _restore({ params: { estimator, ...options } }, restore) {
    return new FixedThresholdClassifier(/** @type {any} */ (restore(estimator)), options);
  }

  /** The threshold as a decision value, which is positive for the second class. */
  get _level() {
    const evidence = this.#isProbability ? logOdds(this.#threshold) : this.#threshold;
    return this.#positiveCode(this.classes) === 1 ? evidence : 0 - evidence;
  }

  /**
   * Refuses labels that a threshold cannot cut.
   * @param {unknown} y
   * @param {number} length
   * @param {Weights} [weights]
   */
  _target(y, length, weights) {
    const classes = classesOf(toLabels(y, { length }));
    // The estimator has its own words for one class.
    if (classes.length > 1) this.#positiveCode(classes);
    return this._wrapped._target?.(y, length, weights);
  }

  /** @param {MatrixLike} X */
  _answersAt(X) {
    return this._cut(answersAt(this._wrapped, X));
  }

  /**
   * @param {FixedThresholdClassifier[]} models
   * @param {Matrix} X
   * @param {Labels} y
   * @param {Matrix} XHeldOut
   * @param {Weights} weights
   * @returns {PathAnswers}
   */
  _pathAnswers(models, X, y, XHeldOut, weights) {
    const inner = models.map((model) => model._wrapped);
    /** @type {PathAnswers} */
    const points = this._wrapped._pathAnswers?.(inner, X, y, XHeldOut, weights) ?? [];
    return points.map((point, i) => point && { ...point, answers: models[i]._cut(point.answers) });
  }

  /**
   * @param {Answers} answers Of the estimator.
   * @returns {Answers}
   */
  _cut(answers) {
    const predict = () => {
      const positive = this.#positiveCode(answers.classes);
      const scores = this._positiveScores(answers);
      const threshold = this.#threshold;
      const codes = new Int32Array(scores.length);
      for (let row = 0; row < codes.length; row++) {
        codes[row] = scores[row] >= threshold ? positive : 1 - positive;
      }
      return takeLabels(answers.classes, codes);
    };
    return { ...answers, predict };
  }

  /**
   * What the threshold cuts.
   * @param {Answers} answers Of the estimator.
   * @returns {Float64Array}
   */
  _positiveScores(answers) {
    const positive = this.#positiveCode(answers.classes);
    if (this.#isProbability) return takeColumns(answers.predictProba?.(), [positive]).data;
    const scores = answers._classScores();
    // A decision value speaks for the second class.
    return positive === 1 ? scores : scores.map((/** @type {number} */ value) => 0 - value);
  }

  get #isProbability() {
    const { responseMethod } = this._own;
    return responseMethod === "auto"
      ? offers(this._wrapped, "predictProba")
      : responseMethod === "predict_proba";
  }

  get #threshold() {
    const { threshold } = this._own;
    return threshold === "auto" ? (this.#isProbability ? 0.5 : 0) : threshold;
  }

  /** @param {Labels} classes */
  #positiveCode(classes) {
    if (classes.length === 2) {
      return Number(positiveClass("FixedThresholdClassifier", classes, this._own.posLabel) === classes[1]);
    }
    throw new KernelscopeError(
      "invalid-option",
      `A threshold is for two classes, but there are ${counted(classes.length, "class", "classes")}.`,
      {
        values: { cause: "threshold-classes", classes: classes.length },
        remedies: [{ action: "remove-threshold" }],
      },
    );
  }
}
