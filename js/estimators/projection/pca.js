import { compute, output } from "../../core/compute.js";
import { counted, KernelscopeError } from "../../core/errors.js";
import { Matrix } from "../../core/matrix.js";
import { integer } from "../../core/schema.js";
import { matrix, vector } from "../../core/state.js";
import { finite, Transformer } from "../../core/transformer.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 */

const schema = {
  nComponents: integer({
    default: null,
    choices: [null],
    min: 1,
    slider: { min: 1, max: 30 },
    simpler: "lower",
    help: "How many directions of greatest variance to keep. Null keeps all.",
  }),
};
const layout = {
  mean: vector("features"),
  components: matrix("components", "features"),
  explainedVariance: vector("components"),
  explainedVarianceRatio: vector("components"),
};

/**
 * Principal component analysis: projects the centred rows on their directions of greatest variance.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class PCA extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "PCA",
    title: "Principal components",
    role: "transformer",
    schema,
    layout,
    python: { module: "sklearn.decomposition", keywords: { svd_solver: '"full"' } },
  };

  /** The mean of each column. */
  get mean() {
    return this._fitted.mean;
  }

  /** The directions, one a row, each with its largest entry positive. */
  get components() {
    return this._fitted.components;
  }

  /** The variance along each direction. */
  get explainedVariance() {
    return this._fitted.explainedVariance;
  }

  /** Each direction's share of the total variance. */
  get explainedVarianceRatio() {
    return this._fitted.explainedVarianceRatio;
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  inverseTransform(X) {
    const scores = this._rows(X, this.components.rows);
    const rows = new Matrix(scores.rows, this.nFeaturesIn);
    compute("unproject", scores, this.mean, this.components, output(rows));
    return finite(rows);
  }

  /** @param {Matrix} X */
  _learn(X) {
    const most = Math.min(X.rows, X.cols);
    const count = this.params.nComponents ?? most;
    if (count > most) {
      throw new KernelscopeError(
        "invalid-option",
        `PCA: nComponents is ${count}, but X has ${counted(X.rows, "row")} and ${counted(X.cols, "column")}, which allow at most ${most}.`,
        {
          values: { cause: "too-many-components", nComponents: count, most },
          remedies: [{ action: "set", param: "nComponents", to: most }],
        },
      );
    }
    const state = {
      mean: new Float64Array(X.cols),
      components: new Matrix(count, X.cols),
      explainedVariance: new Float64Array(count),
      explainedVarianceRatio: new Float64Array(count),
    };
    compute(
      "pca_fit",
      X,
      output(state.mean),
      output(state.components),
      output(state.explainedVariance),
      output(state.explainedVarianceRatio),
    );
    return state;
  }

  /** @param {Matrix} X */
  _transform(X) {
    return this.#project(X, this.mean);
  }

  /** @param {Matrix} directions */
  _mapDirections(directions) {
    return this.#project(directions, null);
  }

  _featureNames() {
    return Array.from({ length: this.components.rows }, (_, k) => `PC${k + 1}`);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array | null} mean
   */
  #project(X, mean) {
    const scores = new Matrix(X.rows, this.components.rows);
    compute("project", X, mean, this.components, output(scores));
    return scores;
  }
}
