import { inBlocks, inBlocksOf } from "../../core/blocks.js";
import { compute, output, updated } from "../../core/compute.js";
import { takeLabels } from "../../core/labels.js";
import { copyOf, Matrix, rowOf, transposed } from "../../core/matrix.js";
import { damaged } from "../../core/state.js";
import { finite } from "../../core/transformer.js";
import { Classifier, vectorIfOneColumn } from "../classifier.js";
import { answersInBlocks } from "../compose/answers.js";
import { gramDiagonal, kernelCode, kernelInput } from "../kernels/index.js";
import { solveLaplace } from "./laplace.js";
import { classifierLayout, classifierSchema } from "./schema.js";
import { chosenParams, kernelOf, tunedCount, varianceRows } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { Choice } from "./solve.js"
 */

/** @template T @param {T[]} values */
const oneOrEach = (values) => (values.length === 1 ? values[0] : values);

/**
 * Probabilities that fall back to even odds away from the data. The log-odds are taken to be a random function, with
 * the covariance `signalVariance * kernel`, whose posterior is found by Laplace's approximation. More than two classes
 * get a process each, against the rest. A formula or a function is the whole covariance, without `signalVariance`.
 * @extends {Classifier<typeof classifierSchema, typeof classifierLayout>}
 */
export class GaussianProcessClassifier extends Classifier {
  /** @type {Definition} */
  static _definition = {
    type: "GaussianProcessClassifier",
    title: "Gaussian process",
    role: "classifier",
    schema: classifierSchema,
    layout: classifierLayout,
    tags: { kernel: true, likelihood: true, probabilities: true },
    counterpart: "GaussianProcessRegressor",
    usualParams: { signalVariance: 10 },
    usualGrid: {
      shape: { lengthScale: { geomspace: [0.1, 100, 7] } },
      penalty: { signalVariance: { geomspace: [0.1, 1000, 5] } },
    },
    python: { substitute: "LaplaceClassifier" },
  };

  /** As fitted. With more than two classes, this and the next two are lists with an entry for each. */
  get lengthScale() {
    return oneOrEach([...this._fitted.lengthScales]);
  }

  get signalVariance() {
    return oneOrEach([...this._fitted.signalVariances]);
  }

  get kernelParams() {
    return oneOrEach(this._choices.map((choice) => chosenParams(this.params, choice)));
  }

  /** Of the training labels. With more than two classes, the mean over their processes. */
  get logMarginalLikelihood() {
    return this._fitted.logMarginalLikelihood;
  }

  /**
   * The posterior of the latent function: vectors for two classes, and otherwise a column for each.
   * @param {MatrixLike} X
   * @returns {{ mean: Float64Array | Matrix, variance: Float64Array | Matrix }}
   */
  latentMeanAndVariance(X) {
    return inBlocksOf(varianceRows(this.params, this._fitted.centers), this._rows(X), (rows) => ({
      mean: vectorIfOneColumn(this._raw(rows)),
      variance: vectorIfOneColumn(this.#variances(rows)),
    }));
  }

  /**
   * The factor of the kernel matrix is not kept, so each block of rows costs a step of the fit.
   * @param {MatrixLike} X
   * @returns {Matrix} A column for each class.
   */
  predictProba(X) {
    return inBlocks(this._rows(X), (rows) => this.#answers(rows).predictProba());
  }

  /** @param {MatrixLike} X */
  predict(X) {
    return inBlocks(this._rows(X), (rows) => this.#answers(rows).predict());
  }

  /**
   * With two classes, the log-odds of `predictProba`. With more, each class's log probability against the rest.
   * @param {MatrixLike} X
   */
  decisionFunction(X) {
    return this._classScores(X);
  }

  /** Its decision values depend on the latent variance, and so are not those of its expansion. */
  get _weighsDoubt() {
    return true;
  }

  /** @param {MatrixLike} X */
  _classScores(X) {
    return inBlocks(this._rows(X), (rows) => this.#answers(rows)._classScores());
  }

  /** @param {MatrixLike} X */
  _answersAt(X) {
    return answersInBlocks(this._rows(X), (rows) => this.#answers(rows), this._outputCount);
  }

  /** @param {Matrix} rows */
  #answers(rows) {
    const { classes } = this;
    const means = this._raw(rows);
    /** @type {Matrix | undefined} */
    let known;
    const decisions = () => {
      if (known) return known;
      known = copyOf(means);
      compute("laplace_decisions", this.#variances(rows), updated(known));
      return known;
    };
    return {
      classes,
      // With two classes the variance cannot change the answer.
      predict: () => takeLabels(classes, this._codes(means.cols === 1 ? means : decisions(), classes.length)),
      _classScores: () => vectorIfOneColumn(decisions()),
      predictProba() {
        const probabilities = new Matrix(rows.rows, classes.length);
        compute("logistic_probabilities", decisions(), output(probabilities));
        return probabilities;
      },
    };
  }

  /** @returns {Choice[]} One for each output. */
  get _choices() {
    const { lengthScales, signalVariances, noiseVariances, tunedValues } = this._fitted;
    return Array.from(lengthScales, (lengthScale, o) => ({
      lengthScale,
      signalVariance: signalVariances[o],
      noiseVariance: noiseVariances[o],
      tunedValues: rowOf(tunedValues, o),
    }));
  }

  /** @param {Matrix} rows */
  #variances(rows) {
    const { centers, curvatureRoots } = this._fitted;
    const variances = new Matrix(curvatureRoots.rows, rows.rows);
    for (const [o, choice] of this._choices.entries()) {
      const kernel = kernelOf(this.params, choice);
      const own = gramDiagonal(kernel, rows);
      compute(
        "laplace_variances",
        kernelInput(kernel, centers, centers),
        kernelCode(kernel),
        choice.signalVariance,
        choice.noiseVariance,
        rowOf(curvatureRoots, o),
        kernelInput(kernel, rows, centers),
        updated(own),
      );
      rowOf(variances, o).set(own);
    }
    return finite(transposed(variances));
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    return solveLaplace(this.params, X, target, warn);
  }

  _expansion() {
    const { centers, dualCoef } = this._fitted;
    const kernels = this._choices.map((choice) => kernelOf(this.params, choice));
    return {
      kernel: kernels[0],
      ...(this.params.optimize && kernels.length > 1 && { kernels }),
      centers,
      weights: dualCoef,
      intercepts: new Float64Array(dualCoef.rows),
    };
  }

  _checkState() {
    const { centers, tunedValues } = this._fitted;
    if (
      !this._choices.every((one) => one.lengthScale > 0 && one.signalVariance > 0 && one.noiseVariance >= 0)
    )
      throw damaged("a length scale or a variance in its state is out of range");
    if (![0, tunedCount(this.params)].includes(tunedValues.cols))
      throw damaged("state.tunedValues does not suit its formula");
    if (centers.rows === 0) throw damaged("it has no rows");
  }
}
