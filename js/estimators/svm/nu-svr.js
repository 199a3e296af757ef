import { scalar } from "../../core/state.js";
import { KERNEL_SHAPE, SVM_PRICES } from "../usual-grids.js";
import { machinesLayout } from "./machines.js";
import { svmInPython } from "./python.js";
import { regression, SupportVectorRegressor } from "./regressor.js";
import { nuParam, priceParam, solverSchema, svmKernelSchema } from "./schemas.js";
import { fitMachines } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { State } from "../../core/state.js"
 * @import { SolveOptions } from "../predictor.js"
 */

const schema = {
  ...svmKernelSchema,
  C: priceParam,
  nu: nuParam(
    "lower",
    "At most this share of the rows lie outside the tube, and at least this share are support vectors.",
  ),
  ...solverSchema,
};
const layout = { ...machinesLayout, epsilon: scalar() };

/**
 * Support vector regression that finds the width of its own tube.
 * @extends {SupportVectorRegressor<typeof schema>}
 */
export class NuSVR extends SupportVectorRegressor {
  /** @type {Definition} */
  static _definition = {
    type: "NuSVR",
    title: "SVM by nu",
    role: "regressor",
    schema,
    layout,
    pathParams: ["C", "nu"],
    tags: { kernel: true, margin: true, targetUnits: ["C", "tol"], weights: true },
    counterpart: "NuSVC",
    usualGrid: { shape: KERNEL_SHAPE, penalty: SVM_PRICES },
    python: { ...svmInPython, substitute: "AnyKernelNuSVR" },
  };

  /** The half-width of the tube that it found. */
  get epsilon() {
    return /** @type {State<typeof layout> & { nFeaturesIn: number }} */ (this._fitted).epsilon;
  }

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights }) {
    const { state, epsilon } = fitMachines(this.params, regression(this.params, y, weights), X, warn);
    return { ...state, epsilon };
  }
}
