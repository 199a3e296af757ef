import { inBlocksOf } from "../../core/blocks.js";
import { compute, updated } from "../../core/compute.js";
import { collectWarnings, counted, formatCount, KernelscopeError } from "../../core/errors.js";
import { toMatrix } from "../../core/input.js";
import { Matrix, transposed } from "../../core/matrix.js";
import { randomStateParam, toRandomState } from "../../core/random-state.js";
import { boolean, integer, resolveOptions } from "../../core/schema.js";
import { damaged } from "../../core/state.js";
import { finite } from "../../core/transformer.js";
import { withWarnings } from "../../metrics/common.js";
import {
  gram,
  gramDiagonal,
  kernelCode,
  kernelInput,
  reviewKernel,
  trainingInput,
} from "../kernels/index.js";
import { Regressor } from "../regressor.js";
import { processLayout, processSchema } from "./schema.js";
import { asGiven, chosenParams, kernelOf, solveProcess, tunedCount, varianceRows } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 */

const predictSchema = {
  returnStd: boolean({ default: false, help: "Whether to give the standard deviation at each row." }),
  returnCov: boolean({ default: false, help: "Whether to give the covariance between the rows." }),
  includeNoise: boolean({ default: false, help: "Whether these describe a new target, not the function." }),
};

const sampleSchema = {
  nSamples: integer({ default: 1, min: 1, max: 1e6, help: "How many functions to draw." }),
  randomState: { ...randomStateParam("The seed of the draws."), default: 0 },
};

/** The root of the covariance takes up to 48 n^2 bytes, and the draws must fit beside it. */
const MOST_DRAWN = { rows: 4000, values: 1e7 };

/**
 * @param {number} rows
 * @param {number} nSamples
 */
function checkDrawSize(rows, nSamples) {
  if (rows <= MOST_DRAWN.rows && rows * nSamples <= MOST_DRAWN.values) return;
  throw new KernelscopeError(
    "too-large",
    `sampleY is asked for ${counted(nSamples, "function")} at ${counted(rows, "row")}, but it takes at most ` +
      `${formatCount(MOST_DRAWN.rows)} rows and gives at most ${formatCount(MOST_DRAWN.values)} values. ` +
      "Give fewer rows, or lower nSamples.",
  );
}

/**
 * Regression with error bars. The targets are taken to be a random function, with the covariance
 * `signalVariance * kernel`, plus noise. The mean is kernel ridge with alpha = noiseVariance / signalVariance. A
 * formula or a function is the whole covariance, without `signalVariance`.
 * @extends {Regressor<typeof processSchema, typeof processLayout>}
 */
export class GaussianProcessRegressor extends Regressor {
  /** @type {Definition} */
  static _definition = {
    type: "GaussianProcessRegressor",
    title: "Gaussian process",
    role: "regressor",
    schema: processSchema,
    layout: processLayout,
    migrations: [(state) => ({ ...state, tunedValues: [] })],
    tags: { kernel: true, likelihood: true },
    counterpart: "GaussianProcessClassifier",
    usualParams: { noiseVariance: 0.1, normalizeY: true },
    usualGrid: {
      shape: { lengthScale: { geomspace: [0.01, 100, 9] } },
      penalty: { noiseVariance: { geomspace: [0.001, 10, 5] } },
    },
    python: { substitute: "GaussianProcess" },
  };

  /** As fitted: with `optimize`, this and both variances differ from `params`. */
  get lengthScale() {
    return this._fitted.lengthScale;
  }

  get signalVariance() {
    return this._fitted.signalVariance;
  }

  get noiseVariance() {
    return this._fitted.noiseVariance;
  }

  /** As fitted: with `optimize`, the values that it chose for a formula's names. */
  get kernelParams() {
    return chosenParams(this.params, this._fitted);
  }

  /** Of the training targets; with `normalizeY`, of the standardised ones. */
  get logMarginalLikelihood() {
    return this._fitted.logMarginalLikelihood;
  }

  /**
   * @overload
   * @param {MatrixLike} X
   * @returns {Float64Array} The mean.
   */
  /**
   * @overload
   * @param {MatrixLike} X
   * @param {{ returnStd: true, includeNoise?: boolean }} options
   * @returns {{ mean: Float64Array, std: Float64Array }}
   */
  /**
   * @overload
   * @param {MatrixLike} X
   * @param {{ returnCov: true, includeNoise?: boolean }} options
   * @returns {{ mean: Float64Array, cov: Matrix }}
   */
  /**
   * The factor of the kernel matrix is not kept, so a call that asks for `std` or `cov` costs at least a fit.
   * @param {MatrixLike} X
   * @param {{ returnStd?: boolean, returnCov?: boolean, includeNoise?: boolean }} [options]
   * @returns {Float64Array | { mean: Float64Array, std?: Float64Array, cov?: Matrix }}
   */
  predict(X, options) {
    const { returnStd, returnCov, includeNoise } = resolveOptions("predict", predictSchema, options);
    if (!returnStd && !returnCov) return super.predict(X);
    const rows = this._rows(X);
    // The covariance comes first, since it may be too large.
    const cov = returnCov && this.#covariance(rows, includeNoise);
    const size = varianceRows(this.params, this._fitted.centers);
    return {
      mean: super.predict(rows),
      ...(returnStd && { std: inBlocksOf(size, rows, (block) => this.#deviations(block, includeNoise)) }),
      ...(cov && { cov }),
    };
  }

  /**
   * The arguments that both of the core's routines for the spread begin with.
   * @param {Matrix} rows
   * @param {boolean} includeNoise
   */
  #query(rows, includeNoise) {
    const { centers, targetScale, signalVariance, noiseVariance } = this._fitted;
    const kernel = kernelOf(this.params, this._fitted);
    return /** @type {const} */ ([
      kernelInput(kernel, centers, centers),
      kernelCode(kernel),
      signalVariance,
      noiseVariance,
      kernelInput(kernel, rows, centers),
      targetScale,
      includeNoise,
    ]);
  }

  /**
   * @param {Matrix} rows
   * @param {boolean} includeNoise
   */
  #deviations(rows, includeNoise) {
    const std = new Matrix(rows.rows, 1, gramDiagonal(kernelOf(this.params, this._fitted), rows));
    compute("process_deviations", ...this.#query(rows, includeNoise), updated(std.data));
    return finite(std).data;
  }

  /**
   * @param {Matrix} rows
   * @param {boolean} includeNoise
   */
  #covariance(rows, includeNoise) {
    const cov = gram(kernelOf(this.params, this._fitted), rows, null);
    compute("process_covariance", ...this.#query(rows, includeNoise), updated(cov));
    return finite(cov);
  }

  /**
   * Functions drawn at these rows, a column for each: from the posterior, or before a fit from the prior.
   * @param {MatrixLike} X
   * @param {Partial<import("../../core/schema.js").Params<typeof sampleSchema>>} [options]
   */
  sampleY(X, options) {
    const { nSamples, randomState } = resolveOptions("sampleY", sampleSchema, options);
    const rows = this._state ? this._rows(X) : toMatrix(X);
    checkDrawSize(rows.rows, nSamples);
    const choice = this._state ?? asGiven(this.params);
    const kernel = kernelOf(this.params, choice);
    const { warnings, warn } = collectWarnings();
    reviewKernel(kernel, trainingInput(kernel, rows))(warn);
    const posterior = this._state && this.predict(rows, { returnCov: true });

    // Each function takes its own run of draws, so asking for more leaves the first ones as they were.
    const draws = transposed(
      new Matrix(nSamples, rows.rows, toRandomState(randomState).normal(0, 1, nSamples * rows.rows)),
    );
    compute("correlate_draws", posterior?.cov ?? gram(kernel, rows, null), updated(draws));
    const functions = transposed(draws);
    const spread = posterior ? null : new Float64Array(rows.rows).fill(Math.sqrt(choice.signalVariance));
    compute("unstandardise", updated(functions), posterior?.mean ?? null, spread);
    return withWarnings(finite(transposed(functions)), warnings);
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   */
  _solve(X, y, warn) {
    return solveProcess(this.params, X, y, warn);
  }

  /** @returns {import("./solve.js").Choice[]} One for each output. */
  get _choices() {
    return [this._fitted];
  }

  _expansion() {
    const { centers, dualCoef, targetMean } = this._fitted;
    const kernel = kernelOf(this.params, this._fitted);
    return { kernel, centers, weights: dualCoef, intercepts: Float64Array.of(targetMean) };
  }

  _checkState() {
    const { centers, targetScale } = this._fitted;
    for (const name of /** @type {const} */ (["lengthScale", "signalVariance", "noiseVariance"])) {
      if (!processSchema[name].accepts(this._fitted[name]))
        throw damaged(`state.${name} is ${this._fitted[name]}`);
    }
    if (![0, tunedCount(this.params)].includes(this._fitted.tunedValues.length))
      throw damaged("state.tunedValues does not suit its formula");
    if (centers.rows === 0 || targetScale <= 0) throw damaged("it has no rows, or no scale for the target");
  }
}
