import { number } from "../../core/schema.js";
import { KERNEL_SHAPE, SVM_PRICES } from "../usual-grids.js";
import { machinesLayout } from "./machines.js";
import { svmInPython } from "./python.js";
import { regression, SupportVectorRegressor } from "./regressor.js";
import { priceParam, solverSchema, svmKernelSchema } from "./schemas.js";
import { fitMachines } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { SolveOptions } from "../predictor.js"
 */

const schema = {
  ...svmKernelSchema,
  C: priceParam,
  epsilon: number({
    default: 0.1,
    min: 0,
    slider: { min: 0.001, max: 100, log: true },
    simpler: "higher",
    help: "The half-width of the tube within which errors cost nothing, in the target's units after any transformation.",
  }),
  ...solverSchema,
};

/**
 * Support vector regression: the flattest function that keeps most targets within epsilon.
 * @extends {SupportVectorRegressor<typeof schema>}
 */
export class SVR extends SupportVectorRegressor {
  /** @type {Definition} */
  static _definition = {
    type: "SVR",
    title: "SVM",
    role: "regressor",
    schema,
    layout: machinesLayout,
    pathParams: ["C", "epsilon"],
    tags: { kernel: true, margin: true, targetUnits: ["C", "epsilon", "tol"], weights: true },
    counterpart: "SVC",
    usualGrid: { shape: KERNEL_SHAPE, penalty: SVM_PRICES },
    python: { ...svmInPython, substitute: "AnyKernelSVR" },
  };

  /**
   * @param {Matrix} X
   * @param {Float64Array} y
   * @param {Warn} warn
   * @param {SolveOptions} options
   */
  _solve(X, y, warn, { weights }) {
    return fitMachines(this.params, regression(this.params, y, weights), X, warn).state;
  }
}
