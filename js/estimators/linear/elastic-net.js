import { compute, output } from "../../core/compute.js";
import { collectWarnings, counted } from "../../core/errors.js";
import { isList } from "../../core/input.js";
import { raise, SCALE_FEATURES } from "../../core/remedies.js";
import { boolean, integer, number, other, resolveOptions } from "../../core/schema.js";
import { count, flag, scalar } from "../../core/state.js";
import { sampleWeightParam } from "../../core/weights.js";
import { Batch } from "../batch.js";
import { Regressor } from "../regressor.js";
import { ALPHAS } from "../usual-grids.js";
import { fitInterceptParam, linearLayout } from "./solve.js";

/**
 * @import { Warn, Warning } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Fields } from "../../wasm/structs.js"
 * @import { SolveOptions } from "../predictor.js"
 */

const schema = {
  alpha: number({
    default: 1,
    min: 0,
    slider: { min: 1e-4, max: 100, log: true },
    simpler: "higher",
    help: "The size of the penalty (lambda): larger values shrink the weights, and set more of them to zero.",
  }),
  l1Ratio: number({
    default: 0.5,
    min: 0,
    max: 1,
    slider: { min: 0, max: 1 },
    simpler: "higher",
    help: "The mix of the penalty: 1 is the lasso, which drops features; 0 is ridge, which only shrinks them.",
  }),
  fitIntercept: fitInterceptParam,
  positive: boolean({ default: false, advanced: true, help: "Whether to forbid negative weights." }),
  maxIter: integer({
    default: 1000,
    min: 1,
    slider: { min: 1, max: 100000, log: true },
    advanced: true,
    help: "The most sweeps over the features.",
  }),
  tol: number({
    default: 1e-4,
    min: 0,
    slider: { min: 1e-12, max: 0.01, log: true },
    advanced: true,
    help: "The solver stops when the duality gap is at most this share of the target's variance.",
  }),
};

const layout = {
  ...linearLayout(1),
  objective: scalar(),
  dualGap: scalar(),
  nIter: count(),
  converged: flag(),
};

const MOST_ALPHAS = 10_000;

const pathSchema = {
  alphas: other({
    default: /** @type {number | ArrayLike<number>} */ (100),
    help: "The penalties, or how many to space evenly in their logarithm.",
    expected: `a count from 1 to ${MOST_ALPHAS}, or a list of that many numbers of at least 0`,
    accepts(value) {
      const length = isList(value) ? value.length : value;
      const isCount = Number.isInteger(length) && Number(length) >= 1 && Number(length) <= MOST_ALPHAS;
      return isCount && (!isList(value) || Array.from(value).every(schema.alpha.accepts));
    },
  }),
  eps: number({ default: 1e-3, above: 0, max: 1, help: "With a count, the last alpha over the first." }),
  sampleWeight: sampleWeightParam,
};

/**
 * A fit for each alpha.
 * @param {Params<typeof schema>} params
 * @param {{ X: Matrix, y: Float64Array, weights: Weights }} rows
 * @param {Float64Array} alphas
 * @param {boolean} startsWarm Whether each starts from the one before.
 */
function fitAlphas({ fitIntercept, positive, l1Ratio, tol, maxIter }, { X, y, weights }, alphas, startsWarm) {
  const batch = new Batch("ks_coordinate_report", { fits: alphas.length, outputs: 1, width: X.cols });
  const options = /** @type {const} */ ([fitIntercept, positive, l1Ratio, tol, maxIter, startsWarm]);
  compute("elastic_net_fit", X, y, weights, ...options, alphas, ...batch.results);
  return batch;
}

/**
 * @param {Fields<"ks_coordinate_report">} report
 * @param {number} alpha
 * @param {Warn} warn
 */
function warnIfUnfinished({ converged, sweeps }, alpha, warn) {
  if (converged) return;
  warn("not-converged", `Coordinate descent stopped after ${counted(sweeps, "sweep")} without converging.`, {
    values: { cause: "step-limit", steps: sweeps },
    remedies: [SCALE_FEATURES, raise("maxIter", sweeps, 1000), raise("alpha", alpha, 1e-4)],
  });
}

/**
 * Least squares with a penalty that sets some weights to exactly zero. By coordinate descent, it minimises
 * |y - Xw - b|^2 / 2n + alpha l1Ratio |w|_1 + alpha (1 - l1Ratio) |w|^2 / 2.
 * @extends {Regressor<typeof schema, typeof layout>}
 */
export class ElasticNet extends Regressor {
  /** @type {Definition} */
  static _definition = {
    type: "ElasticNet",
    title: "Elastic net",
    role: "regressor",
    schema,
    layout,
    pathParams: ["alpha"],
    tags: { weights: true },
    usualGrid: { shape: { l1Ratio: { linspace: [0, 1, 5] } }, penalty: ALPHAS },
    python: { module: "sklearn.linear_model" },
  };

  /** The weight of each feature. */
  get coef() {
    return this._fitted.weights.data;
  }

  get intercept() {
    return this._fitted.intercepts[0];
  }

  /** The value of what it minimises. */
  get objective() {
    return this._fitted.objective;
  }

  /** A bound on how far `objective` is above its minimum. */
  get dualGap() {
    return this._fitted.dualGap;
  }

  /** The number of sweeps. */
  get nIter() {
    return this._fitted.nIter;
  }

  get converged() {
    return this._fitted.converged;
  }

  /**
   * The weights at many alphas, with this model's other parameters. It leaves the model as it is.
   * @param {MatrixLike} X
   * @param {ArrayLike<number>} y
   * @param {Partial<Params<typeof pathSchema>>} [options] A count of `alphas` starts at the least that zeroes
   *   every weight.
   * @returns {{ alphas: Float64Array, coefs: Matrix, intercepts: Float64Array, warnings: Warning[] }} The alphas
   *   descend, and `coefs` has a row for each.
   */
  path(X, y, options) {
    const { alphas: wanted, eps, sampleWeight } = resolveOptions("ElasticNet.path", pathSchema, options);
    const { rows, target, weights } = this._problem(this._trainingRows(X), y, sampleWeight);
    const alphas =
      typeof wanted === "number" ? new Float64Array(wanted) : Float64Array.from(wanted).sort().reverse();
    if (typeof wanted === "number") {
      const { fitIntercept, positive, l1Ratio } = this.params;
      compute(
        "elastic_net_alphas",
        rows,
        target,
        weights,
        fitIntercept,
        positive,
        l1Ratio,
        eps,
        wanted,
        output(alphas),
      );
    }
    const batch = fitAlphas(this.params, { X: rows, y: target, weights }, alphas, true);
    const { warnings, warn } = collectWarnings();
    const last = alphas.findLastIndex((_, fit) => !batch.report(fit).converged);
    if (last >= 0) warnIfUnfinished(batch.report(last), alphas[last], warn);
    return { alphas, coefs: batch.weights, intercepts: batch.intercepts, warnings };
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights }) {
    const { alpha } = this.params;
    const batch = fitAlphas(this.params, { X, y, weights }, Float64Array.of(alpha), false);
    const report = batch.report(0);
    warnIfUnfinished(report, alpha, warn);
    return {
      weights: batch.weights,
      intercepts: batch.intercepts,
      objective: report.objective,
      dualGap: report.gap,
      nIter: report.sweeps,
      converged: report.converged === 1,
    };
  }

  /**
   * The settings share X'X, but each starts cold: at the default `tol`, a warm start would move the scores in
   * their fourth digit.
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Matrix} XHeldOut
   * @param {Params<typeof schema>[]} settings
   * @param {Weights} weights
   */
  _solvePath(X, y, XHeldOut, settings, weights) {
    const alphas = Float64Array.from(settings, ({ alpha }) => alpha);
    const batch = fitAlphas(settings[0], { X, y, weights }, alphas, false);
    return batch.points(XHeldOut, (fit, warn) => warnIfUnfinished(batch.report(fit), alphas[fit], warn));
  }
}
