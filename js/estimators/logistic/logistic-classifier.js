import { compute, output } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { count, flag, scalar, vector } from "../../core/state.js";
import { Classifier } from "../classifier.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Schema } from "../../core/schema.js"
 * @import { State } from "../../core/state.js"
 */

export const logisticLayout = {
  intercepts: vector("outputs"),
  objective: scalar(),
  nIter: count(),
  converged: flag(),
};

/**
 * A classifier whose decision values are log-odds: through the logistic function for two classes, and softmax
 * for more.
 * @template {Schema} S
 * @template {typeof logisticLayout} L
 * @extends {Classifier<S, L>}
 */
export class LogisticClassifier extends Classifier {
  /** The constant of each decision value. */
  get intercept() {
    return this.#outcome.intercepts;
  }

  /** The value reached of what the fit minimises. */
  get objective() {
    return this.#outcome.objective;
  }

  /** The number of steps taken. */
  get nIter() {
    return this.#outcome.nIter;
  }

  /** Whether the fit ended at the minimum. */
  get converged() {
    return this.#outcome.converged;
  }

  /**
   * @param {MatrixLike} X
   * @returns {Matrix} A column for each class.
   */
  predictProba(X) {
    return this._fromRaw(X, (raw) => this._probabilities(raw));
  }

  /** @param {Matrix} raw */
  _probabilities(raw) {
    const probabilities = new Matrix(raw.rows, Math.max(2, raw.cols));
    compute("logistic_probabilities", raw, output(probabilities));
    return probabilities;
  }

  get #outcome() {
    return /** @type {State<typeof logisticLayout>} */ (this._fitted);
  }
}
