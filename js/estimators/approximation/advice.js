import { KernelscopeError } from "../../core/errors.js";
import { traitsOf } from "../kernels/index.js";

/** @import { AnyEstimator } from "../../core/estimator.js" */

/** @param {AnyEstimator} estimator */
function routeFor({ _definition: { type, role }, params: { kernel } }) {
  const features = traitsOf({ kernel }).isGaussian ? "Nystroem (or RBFSampler)" : "Nystroem";
  if (role === "transformer") return `put ${features} in place of ${type}`;
  const classifier = type === "KernelRidgeClassifier" ? "RidgeClassifier" : "LogisticRegression";
  const linear = role === "regressor" ? "Ridge" : classifier;
  return traitsOf({ kernel }).isLinear
    ? `use ${linear}, which needs no kernel matrix`
    : `approximate the kernel: a Pipeline of ${features} and ${linear} needs no kernel matrix`;
}

/**
 * Runs a fit. If its kernel matrix is too large, the error goes on to name the route that needs none.
 * @template Result
 * @param {AnyEstimator} estimator
 * @param {() => Result} fit
 */
export function withApproximationAdvice(estimator, fit) {
  try {
    return fit();
  } catch (error) {
    const isSize = error instanceof KernelscopeError && ["too-large", "out-of-memory"].includes(error.code);
    if (isSize && estimator.params.kernel && !estimator._isPairwise) {
      throw new KernelscopeError(error.code, `${error.message} To keep every row, ${routeFor(estimator)}.`, {
        cause: error.cause,
      });
    }
    throw error;
  }
}
