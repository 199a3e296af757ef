import { compute, output } from "../core/compute.js";
import { counted, KernelscopeError, show } from "../core/errors.js";
import { classesOf, encodeLabels, takeLabels, toLabels } from "../core/labels.js";
import { sortedClasses } from "../core/state.js";
import { weightsIn } from "../core/weights.js";
import { accuracyScore } from "../metrics/index.js";
import { answersInBlocks } from "./compose/answers.js";
import { Predictor } from "./predictor.js";

/**
 * @import { MatrixLike } from "../core/input.js"
 * @import { Labels, LabelsLike } from "../core/labels.js"
 * @import { Matrix } from "../core/matrix.js"
 * @import { Schema } from "../core/schema.js"
 * @import { Layout } from "../core/state.js"
 * @import { WeightOptions, Weights } from "../core/weights.js"
 * @import { FitOptions } from "./predictor.js"
 */

/** @typedef {{ classes: Labels, codes: Int32Array, weights: Weights }} ClassTarget */

const MOST_CLASSES = 1000;
/** More distinct fractions than this are measurements, not labels. */
const MOST_FRACTIONAL_CLASSES = 20;

/**
 * @param {Labels} classes
 * @param {boolean} isWeighted
 */
function checkClasses(classes, isWeighted) {
  if (classes.length < 2) {
    throw new KernelscopeError(
      "one-class",
      `Every training row ${isWeighted ? "with a weight above 0 " : ""}has the label ${show(classes[0])}. ` +
        "A classifier needs rows of at least two classes.",
      { values: { label: classes[0] } },
    );
  }
  const fractional = !Array.isArray(classes) && !classes.every(Number.isInteger);
  const most = fractional ? MOST_FRACTIONAL_CLASSES : MOST_CLASSES;
  if (classes.length > most) {
    throw new KernelscopeError(
      "too-many-classes",
      `y has ${counted(classes.length, "distinct value")}, such as ${show(classes[1])}, and the limit is ${most}. ` +
        "To predict a quantity use a regressor; otherwise merge rare classes.",
      { values: { classes: classes.length, most } },
    );
  }
}

/**
 * A model that predicts a label. Its expansion has one output for two classes, positive for the second, and one
 * for each class otherwise. A model whose outputs mean something else overrides `_decisions` and `_codes`.
 * A model with probabilities defines `_probabilities(raw)` and `predictProba(X)`.
 * @template {Schema} S
 * @template {Layout} L
 * @extends {Predictor<S, L, ClassTarget>}
 */
export class Classifier extends Predictor {
  get _layout() {
    return { classes: sortedClasses(), ...super._layout };
  }

  /**
   * The labels, in ascending order.
   * @returns {Labels}
   */
  get classes() {
    return /** @type {Labels} */ (this._fitted.classes);
  }

  /**
   * @param {MatrixLike} X
   * @param {LabelsLike} y
   * @param {FitOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    return this._fit(X, y, options, ({ classes }) => ({ classes }));
  }

  /**
   * @param {MatrixLike} X
   * @returns {Labels}
   */
  predict(X) {
    return this._fromRaw(X, (raw) => this._answers(raw, this).predict());
  }

  /**
   * With two classes a vector, positive for the second. With more, a Matrix with a column for each class.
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

  /**
   * @param {unknown} y
   * @param {number} length
   * @param {Weights} [weights]
   * @returns {ClassTarget}
   */
  _target(y, length, weights = null) {
    const labels = toLabels(y, { length });
    const classes = classesOf(labels);
    checkClasses(classes, weights !== null);
    return { classes, codes: encodeLabels(labels, classes), weights };
  }

  /**
   * Decision values from the expansion's outputs: one column for two classes, and one for each class otherwise.
   * Like `_codes` and `_probabilities`, it must not read the fitted state, since paths call it without one.
   * @param {Matrix} raw
   * @param {number} _classCount
   * @returns {Matrix}
   */
  _decisions(raw, _classCount) {
    return raw;
  }

  /**
   * @param {Matrix} raw
   * @param {number} _classCount
   * @returns {Int32Array}
   */
  _codes(raw, _classCount) {
    const codes = new Int32Array(raw.rows);
    compute("choose_classes", raw, output(codes));
    return codes;
  }

  /**
   * What a scorer needs of a fitted model, from a point of a path.
   * @param {Matrix} raw
   * @param {{ classes: Labels }} target
   */
  _answers(raw, { classes }) {
    const { _probabilities } = /** @type {{ _probabilities?: (raw: Matrix) => Matrix }} */ (this);
    return {
      classes,
      predict: () => takeLabels(classes, this._codes(raw, classes.length)),
      _classScores: () => vectorIfOneColumn(this._decisions(raw, classes.length)),
      predictProba: _probabilities && (() => _probabilities.call(this, raw)),
    };
  }

  /** @param {MatrixLike} X */
  _answersAt(X) {
    return answersInBlocks(this._rows(X), (rows) => this._answers(this._raw(rows), this), this._outputCount);
  }

  /**
   * What a ROC curve ranks: `decisionFunction`, but never one-versus-one.
   * @param {MatrixLike} X
   */
  _classScores(X) {
    return this._fromRaw(X, (raw) => this._answers(raw, this)._classScores());
  }
}

/** @param {Matrix} values */
export const vectorIfOneColumn = (values) => (values.cols === 1 ? values.data : values);
