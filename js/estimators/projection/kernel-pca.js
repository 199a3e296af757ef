import { compute, output } from "../../core/compute.js";
import { counted, KernelscopeError } from "../../core/errors.js";
import { copyOf, Matrix, takeRows, transposed } from "../../core/matrix.js";
import { boolean, integer, number } from "../../core/schema.js";
import { damaged, matrix, optional, scalar, vector } from "../../core/state.js";
import { finite, Transformer } from "../../core/transformer.js";
import { withSizeAdvice } from "../approximation/advice.js";
import { evaluate } from "../expansion.js";
import { checkCenters, solveKernelRidge } from "../kernel-ridge/solve.js";
import {
  kernelCode,
  pairwiseSchema,
  resolveGamma,
  reviewKernel,
  trainingInput,
  traitsOf,
} from "../kernels/index.js";
import { KERNEL_SHAPE } from "../usual-grids.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { State } from "../../core/state.js"
 * @import { Expansion } from "../expansion.js"
 * @import { Kernel } from "../kernels/traits.js"
 */

const schema = {
  ...pairwiseSchema,
  nComponents: integer({
    default: null,
    choices: [null],
    min: 1,
    slider: { min: 1, max: 64 },
    help: "How many directions of greatest variance to keep. With no number, all that have any.",
  }),
  fitInverseTransform: boolean({
    default: false,
    help: "Also learn the way back from the components to the rows, by kernel ridge regression.",
  }),
  alpha: number({
    default: 1,
    min: 0,
    slider: { min: 1e-6, max: 1000, log: true },
    when: { fitInverseTransform: [true] },
    help: "The penalty of the way back: larger values rebuild smoother rows.",
  }),
  removeZeroEig: boolean({
    default: false,
    advanced: true,
    help: "Drop the components that have no variance, which are otherwise columns of zeros.",
  }),
};
const layout = {
  gamma: scalar(),
  centers: optional(matrix("rows", "features")),
  eigenvalues: vector("components"),
  explainedVarianceRatio: vector("components"),
  vectors: matrix("components", "rows"),
  kernelMeans: vector("rows"),
  projected: optional(matrix("rows", "components")),
  inverseWeights: optional(matrix("features", "rows")),
};

/** A few components take far less memory than all. */
const FEWER_COMPONENTS = /** @type {const} */ ({ action: "set", param: "nComponents", to: 20 });

/**
 * @param {Kernel} kernel
 * @param {Pick<State<typeof layout>, "centers" | "eigenvalues" | "vectors" | "kernelMeans">} state
 * @returns {Expansion}
 */
function expansionOf(kernel, { centers, eigenvalues, vectors, kernelMeans }) {
  const [weights, intercepts] = [new Matrix(vectors.rows, vectors.cols), new Float64Array(vectors.rows)];
  compute("kernel_pca_expansion", eigenvalues, vectors, kernelMeans, output(weights), output(intercepts));
  return { kernel, centers, weights, intercepts };
}

/**
 * Principal component analysis in a kernel's feature space.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class KernelPCA extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "KernelPCA",
    title: "Kernel PCA",
    role: "transformer",
    schema,
    layout,
    tags: { kernel: true, projects: true },
    usualParams: { nComponents: 2 },
    usualGrid: { shape: KERNEL_SHAPE },
    python: {
      module: "sklearn.decomposition",
      substitute: "AnyKernelPCA",
      // scikit-learn knows fewer kernels here, and refuses a negative eigenvalue.
      lacks: (params) =>
        params.gamma === "scale" ||
        !["linear", "poly", "rbf", "cosine"].includes(params.kernel) ||
        !traitsOf(params).isDefinite(/** @type {Kernel} */ (params)),
      keywords: { eigen_solver: '"dense"' },
    },
  };

  /** Those of the centred kernel matrix, in descending order. One that is negative is given as 0. */
  get eigenvalues() {
    return this._fitted.eigenvalues;
  }

  /** A column for each component, with its largest entry positive. */
  get eigenvectors() {
    return transposed(this._fitted.vectors);
  }

  /** Each component's share of the variance in the kernel's feature space. */
  get explainedVarianceRatio() {
    return this._fitted.explainedVarianceRatio;
  }

  /** The number that the option stood for at the fit. */
  get gamma() {
    return this._fitted.gamma;
  }

  /**
   * Rows whose components are about these. It needs `fitInverseTransform`.
   * @param {MatrixLike} X
   * @returns {Matrix}
   */
  inverseTransform(X) {
    const { gamma, projected: centers, inverseWeights: weights } = this._fitted;
    if (!centers || !weights) {
      throw new KernelscopeError(
        "not-supported",
        "This KernelPCA has not learned the way back. Fit it with fitInverseTransform: true.",
      );
    }
    const back = { kernel: { ...this.params, gamma }, centers, weights };
    return finite(
      evaluate({ ...back, intercepts: new Float64Array(weights.rows) }, this._rows(X, centers.cols)),
    );
  }

  /**
   * @param {Matrix} X
   * @param {Warn} warn
   */
  _learn(X, warn) {
    const { fitInverseTransform } = this.params;
    if (fitInverseTransform) this.#requireWayBack();
    const kernel = { ...this.params, gamma: resolveGamma(this.params, X) };
    const decompose = () => this.#decompose(kernel, X, warn);
    const isMany = (this.params.nComponents ?? X.rows) > FEWER_COMPONENTS.to;
    const state = {
      gamma: kernel.gamma,
      centers: this._isPairwise ? null : copyOf(X),
      ...(isMany ? withSizeAdvice(() => FEWER_COMPONENTS, decompose) : decompose()),
    };
    if (!fitInverseTransform) return { ...state, projected: null, inverseWeights: null };
    const projected = finite(evaluate(expansionOf(kernel, state), X));
    const regression = { targets: transposed(X), intercepts: new Float64Array(X.cols), weights: null };
    return {
      ...state,
      projected,
      inverseWeights: solveKernelRidge(kernel, projected, regression, warn).dualCoef,
    };
  }

  /** The way back applies the same kernel to the components. */
  #requireWayBack() {
    if (!this._isPairwise && !traitsOf(this.params).needsNonNegative) return;
    throw new KernelscopeError(
      "invalid-option",
      `KernelPCA: fitInverseTransform applies the kernel to the components, which "${this.params.kernel}" cannot ` +
        "take. Choose another kernel, or set it to false.",
      {
        values: { cause: "no-way-back" },
        remedies: [
          { action: "change", param: "kernel" },
          { action: "set", param: "fitInverseTransform", to: false },
        ],
      },
    );
  }

  /**
   * @param {Kernel} kernel
   * @param {Matrix} X
   * @param {Warn} warn
   */
  #decompose(kernel, X, warn) {
    const { nComponents, removeZeroEig } = this.params;
    const count = Math.min(nComponents ?? X.rows, X.rows);
    const [eigenvalues, ratios] = [new Float64Array(count), new Float64Array(count)];
    const [vectors, kernelMeans] = [new Matrix(count, X.rows), new Float64Array(X.rows)];
    const input = trainingInput(kernel, X);
    compute(
      "kernel_pca_fit",
      input,
      kernelCode(kernel),
      output(eigenvalues),
      output(vectors),
      output(kernelMeans),
      output(ratios),
    );
    reviewKernel(kernel, input)(warn);
    const found = eigenvalues.filter((value) => value > 0).length;
    const dropsZeros = removeZeroEig || nComponents === null;
    if (found < (dropsZeros ? 1 : nComponents)) {
      warn(
        "empty-components",
        `KernelPCA: with this kernel the rows vary in ${counted(found, "direction")}, so any further component is 0.`,
        {
          values: { found },
          remedies: [
            ...(found > 0 ? [/** @type {const} */ ({ action: "set", param: "nComponents", to: found })] : []),
            { action: "change", param: "kernel" },
          ],
        },
      );
    }
    // One column always stays, for a later step to take.
    const kept = dropsZeros ? Math.max(found, 1) : count;
    return {
      eigenvalues: eigenvalues.slice(0, kept),
      explainedVarianceRatio: ratios.slice(0, kept),
      vectors: takeRows(vectors, [...Array(kept).keys()]),
      kernelMeans,
    };
  }

  /** @param {Matrix} X */
  _transform(X) {
    return evaluate(this._expansion(), X);
  }

  /** An output for each component. */
  _expansion() {
    return expansionOf({ ...this.params, gamma: this.gamma }, this._fitted);
  }

  /** @param {string} method */
  _offers(method) {
    if (method === "inverseTransform") return this.params.fitInverseTransform;
    return typeof Reflect.get(this, method) === "function";
  }

  _featureNames() {
    return Array.from(this.eigenvalues, (_, k) => `KPC${k + 1}`);
  }

  _checkState() {
    const { vectors, projected, inverseWeights } = this._fitted;
    checkCenters(this.params.kernel, { ...this._fitted, dualCoef: vectors });
    if (vectors.data.length === 0) throw damaged("it has no components");
    if ([projected, inverseWeights].some((part) => Boolean(part) !== this.params.fitInverseTransform))
      throw damaged("its way back does not suit fitInverseTransform");
  }
}
