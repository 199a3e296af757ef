import { compute, output, updated } from "../../core/compute.js";
import { copyOf } from "../../core/matrix.js";
import { boolean } from "../../core/schema.js";
import { damaged, vector } from "../../core/state.js";
import { finite, Transformer } from "../../core/transformer.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Weights } from "../../core/weights.js"
 */

const schema = {
  withMean: boolean({ default: true, advanced: true, help: "Subtract each column's mean." }),
  withStd: boolean({ default: true, advanced: true, help: "Divide each column by its standard deviation." }),
};
const layout = { mean: vector("features"), scale: vector("features") };

/**
 * Gives each column mean 0 and standard deviation 1. A constant column becomes zeros.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class StandardScaler extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "StandardScaler",
    title: "Standard scaler",
    role: "transformer",
    schema,
    layout,
    tags: { scales: true, weights: true },
    python: { module: "sklearn.preprocessing" },
  };

  /** The mean of each column. */
  get mean() {
    return this._fitted.mean;
  }

  /** The population standard deviation of each column, or 1 for a constant one. */
  get scale() {
    return this._fitted.scale;
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  inverseTransform(X) {
    return finite(this.#map("unstandardise", this._rows(X), this.params.withMean));
  }

  /**
   * @param {Matrix} X
   * @param {unknown} _warn
   * @param {Weights} [weights]
   */
  _learn(X, _warn, weights = null) {
    const state = { mean: new Float64Array(X.cols), scale: new Float64Array(X.cols) };
    compute("scaler_fit", X, weights, output(state.mean), output(state.scale));
    return state;
  }

  /** @param {Matrix} X */
  _transform(X) {
    return this.#map("standardise", X, this.params.withMean);
  }

  /** @param {Matrix} directions */
  _mapDirections(directions) {
    return this.#map("standardise", directions, false);
  }

  /** @param {string[]} names */
  _featureNames(names) {
    return names;
  }

  _checkState() {
    if (this.scale.some((scale) => scale <= 0)) throw damaged("state.scale is not positive");
  }

  /**
   * @param {"standardise" | "unstandardise"} way
   * @param {Matrix} X
   * @param {boolean} withMean
   */
  #map(way, X, withMean) {
    const mapped = copyOf(X);
    compute(way, updated(mapped), withMean ? this.mean : null, this.params.withStd ? this.scale : null);
    return mapped;
  }
}
