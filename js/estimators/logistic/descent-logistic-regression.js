import { counted, KernelscopeError, show } from "../../core/errors.js";
import { invalidInput, isRecord, toMatrix } from "../../core/input.js";
import { encodeLabels, takeLabels, toLabels } from "../../core/labels.js";
import { takeRows } from "../../core/matrix.js";
import { damaged, matrix, optional, vector } from "../../core/state.js";
import { toWeights } from "../../core/weights.js";
import { descentPath, descentSchema, solveDescent } from "./descent.js";
import { LogisticClassifier, logisticLayout } from "./logistic-classifier.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Labels } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { SolveOptions } from "../predictor.js"
 * @import { Rows, Setting } from "./descent.js"
 */

const layout = {
  weights: matrix("outputs", "features"),
  ...logisticLayout,
  trainLoss: vector("losses"),
  validationLoss: optional(vector("losses")),
};

/**
 * The checked validation rows, without those of a class that training never saw: their loss would be infinite.
 * @param {unknown} validation
 * @param {number} width
 * @param {Labels} classes
 * @param {Warn} warn
 * @returns {Rows}
 */
function validationRows(validation, width, classes, warn) {
  if (!isRecord(validation)) throw invalidInput(`validation is ${show(validation)}. Give { X, y }.`);
  const X = toMatrix(validation.X, { name: "validation.X" });
  if (X.cols !== width) {
    throw new KernelscopeError(
      "shape-mismatch",
      `validation.X has ${counted(X.cols, "column")}, but X has ${width}. Give both the same features.`,
    );
  }
  const expected = { length: X.rows, lengthOf: "validation.X" };
  const labels = toLabels(validation.y, { name: "validation.y", ...expected });
  const weights = toWeights(validation.sampleWeight, { name: "validation.sampleWeight", ...expected });
  const codes = encodeLabels(labels, classes);
  const counting = Int32Array.from(codes.keys()).filter((row) => weights?.[row] !== 0);
  const known = counting.filter((row) => codes[row] >= 0);
  const strangers = counting.filter((row) => codes[row] < 0);
  if (strangers.length > 0) {
    const [label, rows] = [labels[strangers[0]], strangers.length];
    const unseen = `validation.y has the label ${show(label)}, which no training row has.`;
    if (known.length === 0) throw invalidInput(`${unseen} Use the labels of y, such as ${show(classes[0])}.`);
    warn("unseen-label", `${unseen} The validation loss leaves out ${counted(rows, "row")}.`, {
      values: { label, rows },
      remedies: [{ action: "stratify", to: true }],
    });
  }
  return {
    X: takeRows(X, known),
    codes: known.map((row) => codes[row]),
    weights: weights && takeLabels(weights, known),
  };
}

/**
 * Full-batch gradient descent on `sum(log loss) / lossDivisor + l1 |w|_1 + l2 |w|^2 / 2`. A fit of fewer epochs
 * is, to the last bit, the beginning of a longer one.
 * @extends {LogisticClassifier<typeof descentSchema, typeof layout>}
 */
export class DescentLogisticRegression extends LogisticClassifier {
  /** @type {Definition} */
  static _definition = {
    type: "DescentLogisticRegression",
    title: "Logistic by descent",
    role: "classifier",
    schema: descentSchema,
    layout,
    pathParams: ["learningRate", "l1", "l2", "l1Method", "lossDivisor"],
    tags: { epochs: true, probabilities: true, weights: true },
    usualGrid: {
      shape: { learningRate: { geomspace: [0.001, 1, 4] } },
      penalty: { l1: { geomspace: [1e-4, 1, 5] } },
    },
    python: { ownDefaults: ["randomState"] },
  };

  /** A row for each decision value, and a column for each feature. */
  get coef() {
    return this._fitted.weights;
  }

  /**
   * The mean log loss, without the penalties, after 0, 1, ..., `epochs` steps. `validationLoss` is null unless
   * `fit` was given validation rows.
   */
  get history() {
    const { trainLoss, validationLoss } = this._fitted;
    return { trainLoss, validationLoss };
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, target, warn, options) {
    const validation = options.validation ?? null;
    const rows = validation === null ? null : validationRows(validation, X.cols, target.classes, warn);
    return solveDescent(this.params, X, target, rows, warn);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Setting[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return descentPath(settings, X, target, XHeldOut);
  }

  _checkState() {
    if (this._fitted.trainLoss.length !== this.params.epochs + 1) {
      throw damaged("state.trainLoss does not suit its epochs");
    }
  }
}
