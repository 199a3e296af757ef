import { compute, output } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { boolean, resolveOptions } from "../../core/schema.js";
import { damaged } from "../../core/state.js";
import { finite } from "../../core/transformer.js";
import { Regressor } from "../regressor.js";
import { correlationKernel, processCode, processLayout, processSchema, solveProcess } from "./solve.js";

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

/**
 * Regression with error bars. The targets are taken to be a random function, with the covariance
 * `signalVariance * kernel`, plus noise. The mean is kernel ridge with alpha = noiseVariance / signalVariance.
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
    tags: { kernel: true, likelihood: true },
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
    const { centers, targetScale } = this._fitted;
    const query = /** @type {const} */ ([
      centers,
      processCode(this.params, this._fitted),
      rows,
      targetScale,
      includeNoise,
    ]);
    /** @type {{ mean: Float64Array, std?: Float64Array, cov?: Matrix }} */
    const result = { mean: super.predict(rows) };
    if (returnStd) {
      const std = new Matrix(rows.rows, 1);
      compute("process_deviations", ...query, output(std.data));
      result.std = finite(std).data;
    }
    if (returnCov) {
      const cov = new Matrix(rows.rows, rows.rows);
      compute("process_covariance", ...query, output(cov));
      result.cov = finite(cov);
    }
    return result;
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   */
  _solve(X, y, warn) {
    return solveProcess(this.params, X, y, warn);
  }

  _expansion() {
    const { centers, dualCoef, targetMean } = this._fitted;
    const kernel = correlationKernel(this.params, this._fitted);
    return { kernel, centers, weights: dualCoef, intercepts: Float64Array.of(targetMean) };
  }

  _checkState() {
    const { centers, targetScale } = this._fitted;
    for (const name of /** @type {const} */ (["lengthScale", "signalVariance", "noiseVariance"])) {
      if (!processSchema[name].accepts(this._fitted[name]))
        throw damaged(`state.${name} is ${this._fitted[name]}`);
    }
    if (centers.rows === 0 || targetScale <= 0) throw damaged("it has no rows, or no scale for the target");
  }
}
