import { compute, output } from "../../core/compute.js";
import { counted, KernelscopeError } from "../../core/errors.js";
import { Matrix, takeRows } from "../../core/matrix.js";
import { randomStateParam, toRandomState } from "../../core/random-state.js";
import { damaged, indices, matrix, scalar } from "../../core/state.js";
import { Transformer } from "../../core/transformer.js";
import {
  kernelCode,
  kernelInput,
  kernelSchema,
  resolveGamma,
  reviewKernel,
  trainingInput,
} from "../kernels/index.js";
import { isBeyondPairwise } from "../kernels/options.js";
import { KERNEL_SHAPE } from "../usual-grids.js";
import { componentsParam, featuresInBatches, numberedNames } from "./features.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 */

const schema = {
  ...kernelSchema({ kernel: "rbf", gamma: null, coef0: 1 }),
  nComponents: componentsParam("How many training rows stand in for them all: more are closer, and slower."),
  randomState: randomStateParam("Seeds the choice of rows."),
};
const layout = {
  gamma: scalar(),
  componentIndices: indices("components"),
  components: matrix("components", "features"),
  normalization: matrix("components", "components"),
};

/**
 * Features whose dot products approximate a kernel, made from a sample Z of the training rows:
 * k(x, Z) k(Z, Z)^(-1/2). A linear model on them stands in for a kernel model, in memory linear in the rows.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class Nystroem extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "Nystroem",
    title: "Nystroem features",
    role: "transformer",
    schema,
    layout,
    usualGrid: { shape: KERNEL_SHAPE },
    python: {
      module: "sklearn.kernel_approximation",
      ownDefaults: ["randomState"],
      substitute: "AnyKernelNystroem",
      lacks: isBeyondPairwise,
    },
  };

  /** The sampled rows. */
  get components() {
    return this._fitted.components;
  }

  /** Their positions among the training rows. */
  get componentIndices() {
    return this._fitted.componentIndices;
  }

  /** The inverse square root of their kernel matrix. */
  get normalization() {
    return this._fitted.normalization;
  }

  /**
   * @param {Matrix} X
   * @param {Warn} warn
   */
  _learn(X, warn) {
    const { nComponents, randomState } = this.params;
    if (this._isPairwise) {
      throw new KernelscopeError(
        "invalid-option",
        'Nystroem: kernel is "precomputed", but its purpose is to avoid that matrix. Give a named kernel or a function.',
      );
    }
    if (nComponents > X.rows) {
      warn(
        "too-many-components",
        `Nystroem: nComponents is ${nComponents}, but there ${X.rows === 1 ? "is" : "are"} only ` +
          `${counted(X.rows, "row")}, so all were used. An exact kernel model costs no more.`,
        {
          values: { nComponents, rows: X.rows },
          remedies: [{ action: "set", param: "nComponents", to: X.rows }],
        },
      );
    }
    const gamma = resolveGamma(this.params, X);
    const componentIndices = toRandomState(randomState).permutation(X.rows).slice(0, nComponents);
    const components = takeRows(X, componentIndices);
    const normalization = new Matrix(components.rows, components.rows);
    const kernel = { ...this.params, gamma };
    const input = trainingInput(kernel, components);
    reviewKernel(kernel, input)(warn);
    compute("gram_symmetric", input, kernelCode(kernel), 0, output(normalization));
    compute("inverse_square_root", normalization, output(normalization));
    return { gamma, componentIndices, components, normalization };
  }

  get _isCostlyByRow() {
    return true;
  }

  /** @param {Matrix} X */
  _transform(X) {
    const { gamma, components, normalization } = this._fitted;
    const kernel = { ...this.params, gamma };
    return featuresInBatches(X, components.rows, (rows, features) => {
      const input = kernelInput(kernel, rows, components);
      compute("nystroem_features", input, kernelCode(kernel), components, normalization, output(features));
    });
  }

  /**
   * A linear model on these features is a kernel expansion about the sampled rows.
   * @param {Matrix} featureWeights
   */
  _kernelBasis(featureWeights) {
    const { gamma, components, normalization } = this._fitted;
    const weights = new Matrix(featureWeights.rows, components.rows);
    compute("nystroem_weights", featureWeights, normalization, output(weights));
    return { kernel: { ...this.params, gamma }, centers: components, weights };
  }

  _featureNames() {
    return numberedNames("Nystroem", this._fitted.components.rows);
  }

  _checkState() {
    const { gamma, components } = this._fitted;
    if (gamma <= 0 || components.rows === 0 || this._isPairwise)
      throw damaged("its kernel cannot be computed");
  }
}
