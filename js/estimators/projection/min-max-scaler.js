import { compute, output, updated } from "../../core/compute.js";
import { copyOf } from "../../core/matrix.js";
import { boolean, other } from "../../core/schema.js";
import { damaged, vector } from "../../core/state.js";
import { finite, Transformer } from "../../core/transformer.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Matrix } from "../../core/matrix.js"
 */

const schema = {
  featureRange: other({
    default: /** @type {readonly number[]} */ (Object.freeze([0, 1])),
    help: "Where each column's least and greatest training values go.",
    expected: "[low, high], two finite numbers with low below high",
    accepts: (range) =>
      Array.isArray(range) &&
      range.length === 2 &&
      range.every(Number.isFinite) &&
      range[0] < range[1] &&
      Number.isFinite(range[1] - range[0]),
  }),
  clip: boolean({ default: false, help: "Keep new rows within that range too." }),
};
/** `spans` is each column's range, or 1 for a constant one. */
const layout = { dataMin: vector("features"), dataMax: vector("features"), spans: vector("features") };

/**
 * Stretches each column to a range, by default from 0 to 1. A constant column goes to its low end.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class MinMaxScaler extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "MinMaxScaler",
    title: "Min-max scaler",
    role: "transformer",
    schema,
    layout,
    tags: { scales: true },
    python: { module: "sklearn.preprocessing" },
  };

  /** The least value of each column. */
  get dataMin() {
    return this._fitted.dataMin;
  }

  get dataMax() {
    return this._fitted.dataMax;
  }

  get dataRange() {
    return this.dataMax.map((most, j) => most - this.dataMin[j]);
  }

  /** A value x becomes `x * scale + min`. */
  get scale() {
    const [low, high] = this.params.featureRange;
    return this._fitted.spans.map((span) => (high - low) / span);
  }

  get min() {
    return this.scale.map((scale, j) => this.params.featureRange[0] - this.dataMin[j] * scale);
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  inverseTransform(X) {
    const rows = copyOf(this._rows(X));
    compute("standardise", updated(rows), ...this.#range);
    compute("unstandardise", updated(rows), this.dataMin, this._fitted.spans);
    return finite(rows);
  }

  /** @param {Matrix} X */
  _learn(X) {
    const [dataMin, dataMax, spans] = [0, 1, 2].map(() => new Float64Array(X.cols));
    compute("min_max_fit", X, output(dataMin), output(dataMax), output(spans));
    return { dataMin, dataMax, spans };
  }

  /**
   * By way of 0 to 1, and not by `scale` and `min`: no digit is lost to an offset, and no training row falls below
   * the range.
   * @param {Matrix} X
   */
  _transform(X) {
    const { featureRange, clip } = this.params;
    const rows = copyOf(X);
    compute("standardise", updated(rows), this.dataMin, this._fitted.spans);
    compute("unstandardise", updated(rows), ...this.#range);
    if (clip) compute("clip", updated(rows), featureRange[0], featureRange[1]);
    return rows;
  }

  /** Clipping bends a plane, so then there is no such map. */
  get _mapDirections() {
    if (this.params.clip) return undefined;
    return (/** @type {Matrix} */ directions) => {
      const mapped = copyOf(directions);
      compute("unstandardise", updated(mapped), null, this.scale);
      return mapped;
    };
  }

  _checkState() {
    if (this._fitted.spans.some((span) => span <= 0)) throw damaged("state.spans is not positive");
  }

  /** The low end and the width of `featureRange`, for each column. */
  get #range() {
    const [low, high] = this.params.featureRange;
    /** @param {number} value */
    const repeated = (value) => new Float64Array(this.nFeaturesIn).fill(value);
    return /** @type {const} */ ([repeated(low), repeated(high - low)]);
  }
}
