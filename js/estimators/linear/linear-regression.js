import { compute, output } from "../../core/compute.js";
import { asRow } from "../../core/matrix.js";
import { lower } from "../../core/remedies.js";
import { number } from "../../core/schema.js";
import { count, damaged, vector } from "../../core/state.js";
import { Batch } from "../batch.js";
import { Regressor } from "../regressor.js";
import { fitInterceptParam, linearLayout, warnIfInexact } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { SolveOptions } from "../predictor.js"
 */

const schema = {
  fitIntercept: fitInterceptParam,
  tol: number({
    default: null,
    min: 0,
    below: 1,
    choices: /** @type {const} */ ([null]),
    slider: { min: 1e-16, max: 0.1, log: true },
    advanced: true,
    help: "Singular values below this share of the largest count as zero. By default it is 2^-52 times the number of rows or features, whichever is larger.",
  }),
};

const layout = { ...linearLayout(1), rank: count(), singular: vector("directions") };

/**
 * Least squares. Where several sets of weights fit equally well, it takes the one of least norm.
 * @extends {Regressor<typeof schema, typeof layout>}
 */
export class LinearRegression extends Regressor {
  /** @type {Definition} */
  static _definition = {
    type: "LinearRegression",
    title: "Least squares",
    role: "regressor",
    schema,
    layout,
    tags: { weights: true },
    counterpart: "LogisticRegression",
    // scikit-learn's class has no `tol` in 1.6, and another default since.
    python: { substitute: "LeastSquares" },
  };

  /** The weight of each feature. */
  get coef() {
    return this._fitted.weights.data;
  }

  get intercept() {
    return this._fitted.intercepts[0];
  }

  /** How many singular values were kept. */
  get rank() {
    return this._fitted.rank;
  }

  /** The singular values of X, centred if there is an intercept, in descending order. */
  get singular() {
    return this._fitted.singular;
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights: rowWeights }) {
    const { fitIntercept, tol } = this.params;
    const batch = new Batch("ks_linear_report", { fits: 1, outputs: 1, width: X.cols });
    const singular = new Float64Array(Math.min(X.rows, X.cols));
    const cutoff = tol ?? Math.max(X.rows, X.cols) * Number.EPSILON;
    compute(
      "least_squares_fit",
      X,
      asRow(y),
      rowWeights,
      fitIntercept,
      cutoff,
      ...batch.results,
      output(singular),
    );
    const report = batch.report(0);
    warnIfInexact(
      report,
      X,
      [...(tol ? [lower("tol", tol)] : []), { action: "use-model", type: "Ridge" }],
      warn,
    );
    return { weights: batch.weights, intercepts: batch.intercepts, rank: report.rank, singular };
  }

  _checkState() {
    const { rank, singular, nFeaturesIn } = this._fitted;
    if (singular.length > nFeaturesIn)
      throw damaged("state.singular has more values than there are features");
    if (rank > singular.length) throw damaged(`state.rank is ${rank}, more than its singular values`);
  }
}
