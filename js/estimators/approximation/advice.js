import { KernelscopeError } from "../../core/errors.js";
import { traitsOf } from "../kernels/index.js";

/**
 * @import { AnyEstimator } from "../../core/estimator.js"
 * @import { Remedy } from "../../core/remedies.js"
 */

/**
 * @param {AnyEstimator} estimator
 * @returns {Remedy}
 */
function routeFor({ _definition: { type: replaces, role, schema }, params: { kernel } }) {
  const features = traitsOf({ kernel }).isGaussian ? ["Nystroem", "RBFSampler"] : ["Nystroem"];
  if (role === "transformer") return { action: "approximate-kernel", features, replaces, type: null };
  const classifier = "alpha" in schema ? "RidgeClassifier" : "LogisticRegression";
  const type = role === "regressor" ? "Ridge" : classifier;
  return traitsOf({ kernel }).isLinear
    ? { action: "use-model", type }
    : { action: "approximate-kernel", features, replaces, type };
}

/**
 * Runs a fit. If that is too large, the error offers one more remedy.
 * @template Result
 * @param {() => Remedy} remedyOf
 * @param {() => Result} fit
 */
export function withSizeAdvice(remedyOf, fit) {
  try {
    return fit();
  } catch (error) {
    if (!(error instanceof KernelscopeError && ["too-large", "out-of-memory"].includes(error.code)))
      throw error;
    const { code, message, problem = message, values, remedies = [], cause } = error;
    throw new KernelscopeError(code, problem, { cause, values, remedies: [...remedies, remedyOf()] });
  }
}

/**
 * Runs a fit. If its kernel matrix is too large, the error goes on to name the route that needs none.
 * @template Result
 * @param {AnyEstimator} estimator
 * @param {() => Result} fit
 */
export function withApproximationAdvice(estimator, fit) {
  const hasRoute = estimator.params.kernel && !estimator._isPairwise && estimator._role !== "detector";
  return hasRoute ? withSizeAdvice(() => routeFor(estimator), fit) : fit();
}
