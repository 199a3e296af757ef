import { KernelscopeError } from "../../core/errors.js";
import { copyOf } from "../../core/matrix.js";
import { number } from "../../core/schema.js";
import { damaged, matrix, scalar } from "../../core/state.js";
import { Transformer } from "../../core/transformer.js";
import { withApproximationAdvice } from "../approximation/advice.js";
import { undoOnFailure } from "../compose/fit-step.js";
import { gram, kernelSchema, resolveGamma } from "../kernels/index.js";
import { KERNEL_SHAPE } from "../usual-grids.js";

/**
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Matrix } from "../../core/matrix.js"
 */

const schema = {
  ...kernelSchema({ kernel: "rbf", gamma: null, coef0: 1 }),
  jitter: number({
    default: 0,
    min: 0,
    slider: { min: 1e-12, max: 1, log: true },
    sklearn: null,
    help: "Added to each training row's similarity with itself, for training alone.",
  }),
};
const layout = { gamma: scalar(), centers: matrix("rows", "features") };

/**
 * Turns a row into its kernel values against the training rows, so that any linear model becomes a kernel model.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class KernelFeatures extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "KernelFeatures",
    title: "Kernel features",
    role: "transformer",
    schema,
    layout,
    tags: { kernel: true },
    usualGrid: { shape: KERNEL_SHAPE },
  };

  /**
   * @param {MatrixLike} X
   * @param {unknown} [y]
   * @param {import("../../core/weights.js").WeightOptions} [options]
   * @returns {Matrix}
   */
  fitTransform(X, y, options) {
    return undoOnFailure([this], () => {
      const { kernel, centers } = this.fit(X, y, options)._kernelBasis();
      return withApproximationAdvice(this, () => gram(kernel, centers, null, this.params.jitter));
    });
  }

  /** @param {Matrix} X */
  _learn(X) {
    if (this._isPairwise) {
      throw new KernelscopeError(
        "invalid-option",
        'KernelFeatures: kernel is "precomputed", but such rows are kernel features already. Leave this step out.',
      );
    }
    return { gamma: resolveGamma(this.params, X), centers: copyOf(X) };
  }

  /** @param {Matrix} X */
  _transform(X) {
    const { kernel, centers } = this._kernelBasis();
    return gram(kernel, X, centers);
  }

  /** With a linear model after it, these make an `Expansion`. */
  _kernelBasis() {
    const { gamma, centers } = this._fitted;
    return { kernel: { ...this.params, gamma }, centers };
  }

  _featureNames() {
    return Array.from({ length: this._fitted.centers.rows }, (_, row) => `k(x, row ${row + 1})`);
  }

  _checkState() {
    const { gamma, centers } = this._fitted;
    if (gamma <= 0 || centers.rows === 0 || this._isPairwise) throw damaged("its kernel cannot be computed");
  }
}
