import { compute, output } from "../../core/compute.js";
import { Matrix } from "../../core/matrix.js";
import { randomStateParam, toRandomState } from "../../core/random-state.js";
import { number } from "../../core/schema.js";
import { damaged, matrix, vector } from "../../core/state.js";
import { Transformer } from "../../core/transformer.js";
import { pairwiseSchema, resolveGamma } from "../kernels/index.js";
import { GAMMAS } from "../usual-grids.js";
import { componentsParam, featuresInBatches, numberedNames } from "./features.js";

/** @import { Definition } from "../../core/estimator.js" */

const { slider, help } = pairwiseSchema.gamma;
const schema = {
  gamma: number({
    default: 1,
    above: 0,
    max: 1e300,
    choices: /** @type {const} */ (["scale"]),
    slider,
    simpler: "lower",
    help,
  }),
  nComponents: componentsParam("How many random waves to use: more are closer to the kernel, and slower."),
  randomState: randomStateParam("Seeds the waves."),
};
const layout = { randomWeights: matrix("features", "components"), randomOffset: vector("components") };

/**
 * Random Fourier features, sqrt(2 / m) cos(x W + b): on average over W and b, their dot products are the RBF kernel.
 * @extends {Transformer<typeof schema, typeof layout>}
 */
export class RBFSampler extends Transformer {
  /** @type {Definition} */
  static _definition = {
    type: "RBFSampler",
    title: "Random Fourier features",
    role: "transformer",
    schema,
    layout,
    usualGrid: { shape: GAMMAS },
    python: { module: "sklearn.kernel_approximation", ownDefaults: ["randomState"] },
  };

  /** W: a column of frequencies for each wave. */
  get randomWeights() {
    return this._fitted.randomWeights;
  }

  /** b: the phase of each wave. */
  get randomOffset() {
    return this._fitted.randomOffset;
  }

  /** @param {Matrix} X */
  _learn(X) {
    const { nComponents, randomState } = this.params;
    const gamma = resolveGamma({ kernel: "rbf", gamma: this.params.gamma }, X);
    const random = toRandomState(randomState);
    const randomWeights = new Matrix(X.cols, nComponents);
    randomWeights.data.set(random.normal(0, Math.sqrt(2 * gamma), randomWeights.data.length));
    return { randomWeights, randomOffset: random.uniform(0, 2 * Math.PI, nComponents) };
  }

  get _isCostlyByRow() {
    return true;
  }

  /** @param {Matrix} X */
  _transform(X) {
    const { randomWeights, randomOffset } = this._fitted;
    return featuresInBatches(X, randomOffset.length, (rows, features) =>
      compute("fourier_features", rows, randomWeights, randomOffset, output(features)),
    );
  }

  _featureNames() {
    return numberedNames("wave", this._fitted.randomOffset.length);
  }

  _checkState() {
    if (this._fitted.randomOffset.length === 0) throw damaged("it has no components");
  }
}
