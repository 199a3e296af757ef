import { compute, output } from "../../core/compute.js";
import { counted, KernelscopeError, show } from "../../core/errors.js";
import { classesOf, encodeLabels, toLabels } from "../../core/labels.js";
import { takeColumns } from "../../core/matrix.js";
import { boolean, choice, integer, resolveOptions } from "../../core/schema.js";
import { vector } from "../../core/state.js";
import { Transformer } from "../../core/transformer.js";
import { weightSchema } from "../../core/weights.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Labels } from "../../core/labels.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { WeightOptions } from "../../core/weights.js"
 */

const schema = {
  k: integer({
    default: 10,
    min: 1,
    choices: /** @type {const} */ (["all"]),
    slider: { min: 1, max: 50 },
    simpler: "lower",
    help: "How many features to keep.",
  }),
  scoreFunc: choice({
    default: "f_classif",
    choices: ["f_classif", "f_regression"],
    help: "How a feature is scored: by how far apart it puts the classes, or by its correlation with an amount.",
  }),
};
const layout = { scores: vector("features"), pvalues: vector("features") };
const supportSchema = { indices: boolean({ default: false, help: "Whether to give positions." }) };

/**
 * @param {string} problem
 * @param {string} scoreFunc The one to use instead.
 */
const unsuited = (problem, scoreFunc) =>
  new KernelscopeError("invalid-option", `SelectKBest: ${problem}`, {
    values: { cause: "score-function" },
    remedies: [{ action: "set", param: "scoreFunc", to: scoreFunc }],
  });

/**
 * @param {Matrix} X
 * @param {Labels} y
 * @param {{ scores: Float64Array, pvalues: Float64Array }} state
 */
function scoreByClasses(X, y, { scores, pvalues }) {
  const classes = classesOf(y);
  if (classes.length < 2) {
    const message = `Every row has the label ${show(classes[0])}. SelectKBest needs rows of at least two classes.`;
    throw new KernelscopeError("one-class", message, { values: { label: classes[0] } });
  }
  if (classes.length === X.rows)
    throw unsuited("f_classif compares classes, but no two rows have the same label.", "f_regression");
  compute("f_classif", X, encodeLabels(y, classes), classes.length, output(scores), output(pvalues));
}

/** @type {typeof scoreByClasses} */
function scoreByCorrelation(X, y, { scores, pvalues }) {
  if (Array.isArray(y))
    throw unsuited(`f_regression is for numbers, but y holds ${show(y[0])}.`, "f_classif");
  if (X.rows < 3) {
    const problem = `SelectKBest: f_regression needs 3 rows or more, and has ${X.rows}.`;
    throw new KernelscopeError("invalid-input", problem, { remedies: [{ action: "more-rows" }] });
  }
  compute("f_regression", X, y, output(scores), output(pvalues));
}

/**
 * Keeps the features that, each taken alone, say most about the target. It learns from y, so it must be fitted inside
 * each fold: among many features of noise, some always suit the rows that it has seen.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class SelectKBest extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "SelectKBest",
    title: "Best features",
    role: "transformer",
    schema,
    layout,
    tags: { selects: true },
    taskParams: { classification: { scoreFunc: "f_classif" }, regression: { scoreFunc: "f_regression" } },
    python: {
      module: "sklearn.feature_selection",
      valueCode: (name, value) => (name === "scoreFunc" ? String(value) : undefined),
    },
  };

  /** Each feature's F statistic. A constant feature has 0. */
  get scores() {
    return this._fitted.scores;
  }

  /** For each feature, the chance that noise would score as well. */
  get pvalues() {
    return this._fitted.pvalues;
  }

  /**
   * Whether each feature is kept or, with `indices`, the positions of those that are.
   * @template {boolean} [Indices=false]
   * @param {{ indices?: Indices }} [options]
   * @returns {Indices extends true ? Int32Array : boolean[]}
   */
  getSupport(options) {
    const { indices } = resolveOptions("getSupport", supportSchema, options);
    const kept = this.#kept;
    const mask = Array.from(this.scores, () => false);
    for (const column of kept) mask[column] = true;
    return /** @type {any} */ (indices ? kept : mask);
  }

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y] Required.
   * @param {WeightOptions} [options]
   * @returns {this}
   */
  fit(X, y, options) {
    const rows = this._trainingRows(X);
    this._trainingWeights(resolveOptions("fit", weightSchema, options).sampleWeight, rows.rows);
    const labels = toLabels(y, { length: rows.rows });
    const { k, scoreFunc } = this.params;
    return this._commit(rows.cols, (warn) => {
      const state = { scores: new Float64Array(rows.cols), pvalues: new Float64Array(rows.cols) };
      (scoreFunc === "f_classif" ? scoreByClasses : scoreByCorrelation)(rows, labels, state);
      if (k !== "all" && k > rows.cols) {
        warn("all-features-kept", `k is ${k}, but X has ${counted(rows.cols, "feature")}, so all are kept.`, {
          values: { k, features: rows.cols },
          remedies: [{ action: "lower", param: "k", from: k, to: Math.ceil(rows.cols / 2) }],
        });
      }
      return state;
    });
  }

  /** @param {Matrix} X */
  _transform(X) {
    return takeColumns(X, this.#kept);
  }

  /** @param {Matrix} directions */
  _mapDirections(directions) {
    return this._transform(directions);
  }

  /** @param {string[]} names */
  _featureNames(names) {
    return Array.from(this.#kept, (column) => names[column]);
  }

  /** In their own order. Of equal scores the later feature wins, as in scikit-learn. */
  get #kept() {
    const { scores } = this;
    const { k } = this.params;
    const ranked = Int32Array.from(scores.keys()).sort((a, b) => scores[b] - scores[a] || b - a);
    return ranked.slice(0, k === "all" ? undefined : k).sort();
  }
}
