import { KernelscopeError, show, warning } from "../../core/errors.js";
import { decodeParams } from "../../core/estimator.js";
import { isList, isRecord } from "../../core/input.js";
import { other } from "../../core/schema.js";
import { allFinite, damaged, decodeState, encodeState, vector } from "../../core/state.js";
import { saveHeld } from "../../estimators/compose/delegate.js";
import { FixedThresholdClassifier } from "../../estimators/compose/fixed-threshold-classifier.js";
import { Wrapper } from "../../estimators/compose/wrapper.js";
import { positiveClass } from "../../metrics/common.js";
import { cvParam } from "../cv.js";
import { checkScoring } from "../scoring.js";
import { fitOnAll, heldOutFits, oneOfEach, toTraining } from "./held-out.js";
import { foldCurve, meanCurve } from "./threshold-scores.js";

/**
 * @import { AnyEstimator, Definition, SavedModel } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Labels, LabelsLike } from "../../core/labels.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Answers, Model } from "../../estimators/compose/delegate.js"
 * @import { ScoringFunction } from "../scoring.js"
 * @import { FoldedFitOptions } from "./held-out.js"
 * @import { Costs, ThresholdCurve } from "./threshold-scores.js"
 */

const MOST_THRESHOLDS = 10_000;
/** The scores that a threshold changes. */
const OF_PREDICTIONS =
  /^((balanced_)?accuracy|matthews_corrcoef|(f1|precision|recall)(_(macro|micro|weighted))?)$/;

const { posLabel, responseMethod } = FixedThresholdClassifier._definition.schema;

const schema = {
  scoring: other({
    default: /** @type {string | ScoringFunction} */ ("balanced_accuracy"),
    help: "What the threshold should maximise, unless there are costs.",
    expected: 'the name of a score of predictions, such as "f1", or a function of (model, X, y)',
    accepts: (value) =>
      typeof value === "function" || (typeof value === "string" && OF_PREDICTIONS.test(value)),
  }),
  costs: other({
    default: /** @type {Costs | null} */ (null),
    help: "The price of each kind of error. The score is then the mean cost of a row, negated.",
    expected: "null, or { falsePositive, falseNegative }, each above 0",
    accepts: (value) =>
      value === null ||
      (isRecord(value) &&
        Object.keys(value).length === 2 &&
        [value.falsePositive, value.falseNegative].every(
          (cost) => Number.isFinite(cost) && Number(cost) > 0,
        )),
  }),
  thresholds: other({
    default: /** @type {number | ArrayLike<number>} */ (100),
    help: "How many thresholds to try, evenly spaced over the held-out scores, or a list of them.",
    expected: "a whole number from 2 to 10,000, or a list of at most that many numbers",
    accepts: (value) =>
      isList(value)
        ? value.length > 0 && value.length <= MOST_THRESHOLDS && Array.from(value).every(Number.isFinite)
        : Number.isInteger(value) && Number(value) >= 2 && Number(value) <= MOST_THRESHOLDS,
    encode: (value) => (typeof value === "number" ? value : Array.from(value)),
  }),
  cv: cvParam,
  posLabel: /** @type {typeof import("../../metrics/common.js").posLabelParam} */ (posLabel),
  responseMethod:
    /** @type {import("../../core/schema.js").Param<"auto" | "decision_function" | "predict_proba">} */ (
      responseMethod
    ),
};

const curveLayout = { thresholds: vector("tried"), scores: vector("tried") };

/**
 * A classifier of two classes, cut at the threshold that does best in cross-validation. Only `predict` and `score`
 * change.
 * @extends {Wrapper<typeof schema, {}>}
 */
export class TunedThresholdClassifierCV extends Wrapper {
  /** @type {Definition} */
  static _definition = {
    type: "TunedThresholdClassifierCV",
    title: "Tuned threshold",
    role: "composite",
    wraps: "classifier",
    schema,
    layout: {},
    python: { module: "sklearn.model_selection" },
  };

  /**
   * @param {Model} estimator
   * @param {Partial<Params<typeof schema>>} [options]
   */
  constructor(estimator, options) {
    super("estimator", estimator, options);
    const { scoring, thresholds } = this._own;
    checkScoring(scoring, estimator);
    // Refuses now what no fit could cut.
    for (const at of typeof thresholds === "number" ? [0] : Array.from(thresholds))
      this.#cutAt(estimator, at);
  }

  /** The model that gives the scores: after a fit, a clone of the one given, fitted on every row. */
  get estimator() {
    return this._wrapped;
  }

  /** The first of the thresholds with the highest mean score. */
  get bestThreshold() {
    return this.cvResults.thresholds[this.#found.best];
  }

  /** Its mean score. It was chosen for this, so new rows tend to score less. */
  get bestScore() {
    return this.cvResults.scores[this.#found.best];
  }

  /** The `thresholds` that were tried, in ascending order, and their mean `scores`. */
  get cvResults() {
    return this.#found.curve;
  }

  /** @returns {Labels} */
  get classes() {
    return this.#found.cut.classes;
  }

  /** The loss curves of the estimator, if it has them. */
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
    const { scoring, costs, thresholds } = this._own;
    const aim = {
      measure: costs ?? scoring,
      positive: positiveClass(this._definition.type, training.classes, this._own.posLabel),
      thresholds,
      cutAt: this.#cutAt.bind(this),
    };
    const folds = Array.from(heldOutFits(training), (fold) => ({
      ...foldCurve(fold, aim),
      warnings: fold.model.warnings ?? [],
    }));
    const curve = meanCurve(folds, thresholds);
    if (!allFinite(curve.scores)) {
      throw new KernelscopeError("undefined-metric", "The score of a threshold is not a finite number.");
    }
    this.#settle(fitOnAll(training), curve);
    this.warnings = oneOfEach([this, training.folds, ...folds].flatMap(({ warnings }) => warnings));
    if (curve.scores.length > 1 && curve.scores.every((score) => score === curve.scores[0])) {
      const problem = "Every threshold scores the same, so the lowest was taken.";
      this.warnings.push(warning("idle-threshold", problem, { values: {} }));
    }
    return this;
  }

  /** @returns {SavedModel} */
  toJSON() {
    const { scoring, cv, thresholds } = this._own;
    if (typeof scoring === "function") {
      const message = "A scoring function cannot be saved. Save a FixedThresholdClassifier at bestThreshold.";
      throw new KernelscopeError("not-saveable", message);
    }
    const encoded = { cv: cvParam.encode?.(cv), thresholds: schema.thresholds.encode?.(thresholds) };
    return this._saved(
      { estimator: saveHeld(this._wrapped), ...this._own, ...encoded },
      this._state && encodeState(curveLayout, this.cvResults),
    );
  }

  /**
   * @param {SavedModel} saved
   * @param {(saved: unknown) => AnyEstimator} restore
   */
  static _restore({ params: { estimator, ...options }, state }, restore) {
    const held = /** @type {Model} */ (/** @type {unknown} */ (restore(estimator)));
    const model = new TunedThresholdClassifierCV(held, decodeParams(schema, options));
    if (state === null) return model;
    const curve = decodeState(curveLayout, state);
    if (curve.scores.length === 0) throw damaged(`state.scores is ${show(state.scores)}`);
    return model.#settle(held, curve);
  }

  get _level() {
    return this.#found.cut._level;
  }

  get _takesGroups() {
    return true;
  }

  _sharesAlong() {
    return false;
  }

  /** @type {(y: unknown, length: number, weights?: Weights) => unknown} */
  _target(y, length, weights) {
    return this.#cutAt(this._wrapped, "auto")._target(y, length, weights);
  }

  /**
   * @param {MatrixLike} X
   * @returns {[Model, MatrixLike]}
   */
  _delegate(X) {
    return [this.#found.cut, X];
  }

  /** @param {Answers} answers Of the estimator. */
  _cut(answers) {
    return this.#found.cut._cut(answers);
  }

  /** @returns {{ curve: ThresholdCurve, best: number, cut: FixedThresholdClassifier }} */
  get #found() {
    return /** @type {any} */ (this._fitted);
  }

  /**
   * @param {Model} model
   * @param {number | "auto"} threshold
   */
  #cutAt(model, threshold) {
    const own = this._own;
    return new FixedThresholdClassifier(model, {
      threshold,
      posLabel: own.posLabel,
      responseMethod: own.responseMethod,
    });
  }

  /**
   * @param {Model} model Fitted.
   * @param {ThresholdCurve} curve
   */
  #settle(model, curve) {
    const best = curve.scores.indexOf(Math.max(...curve.scores));
    return this._adopt({ model, curve, best, cut: this.#cutAt(model, curve.thresholds[best]) });
  }
}
