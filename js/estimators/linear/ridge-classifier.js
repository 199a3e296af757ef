import { classWeightParam, rowWeights } from "../class-weight.js";
import { Classifier } from "../classifier.js";
import { codedTargets, codingParam } from "../ridge-coding.js";
import { ALPHAS } from "../usual-grids.js";
import { linearLayout, ridgeLeftOut, ridgePath, ridgeSchema, solveRidge } from "./solve.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Definition } from "../../core/estimator.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { ClassTarget } from "../classifier.js"
 * @import { RidgeProblem } from "./solve.js"
 */

const schema = { ...ridgeSchema, classWeight: classWeightParam, coding: codingParam };
const layout = linearLayout("outputs");

/**
 * @param {Record<string, any>} params
 * @param {Matrix} X
 * @param {ClassTarget} target
 * @returns {RidgeProblem}
 */
function problemOf({ fitIntercept, classWeight, coding }, X, target) {
  return { X, fitIntercept, ...codedTargets(coding, target), rowWeights: rowWeights(classWeight, target) };
}

/**
 * Ridge regression on labels coded as numbers, with one regression for each class if there are more than two.
 * @extends {Classifier<typeof schema, typeof layout>}
 */
export class RidgeClassifier extends Classifier {
  /** @type {Definition} */
  static _definition = {
    type: "RidgeClassifier",
    title: "Ridge",
    role: "classifier",
    schema,
    layout,
    pathParams: ["alpha"],
    tags: { weights: true },
    counterpart: "Ridge",
    usualGrid: { penalty: ALPHAS },
    python: {
      module: "sklearn.linear_model",
      substitute: "CodedRidgeClassifier",
      lacks: ({ coding }) => coding === "zero-one",
    },
  };

  /** A row for each regression, and a column for each feature. */
  get coef() {
    return this._fitted.weights;
  }

  /** The constant of each decision value. With zero-one coding, it includes the cut of -0.5. */
  get intercept() {
    return this._fitted.intercepts;
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Warn} warn
   */
  _solve(X, target, warn) {
    return solveRidge(problemOf(this.params, X, target), this.params.alpha, warn);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Matrix} XHeldOut
   * @param {Record<string, any>[]} settings
   */
  _solvePath(X, target, XHeldOut, settings) {
    return ridgePath(problemOf(settings[0], X, target), XHeldOut, settings);
  }

  /**
   * @param {Matrix} X
   * @param {ClassTarget} target
   * @param {Record<string, any>[]} settings
   */
  _solveLeftOut(X, target, settings) {
    // Balanced weights depend on which row is left out.
    return settings[0].classWeight === "balanced"
      ? []
      : ridgeLeftOut(problemOf(settings[0], X, target), settings);
  }
}
