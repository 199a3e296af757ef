// A look inside a Gaussian process: its likelihood around the fit, and any kernel model's kernel as a prior.

import { KernelscopeError, show, suggest } from "../../core/errors.js";
import { bareName, findKey, valueAt } from "../../core/keys.js";
import { Matrix } from "../../core/matrix.js";
import { openKernel } from "../inside.js";
import { asFormula } from "../kernels/editing.js";
import { OWN_NAMES } from "../kernels/formula.js";
import { trainingInput, traitsOf } from "../kernels/index.js";
import { inFittedUnits } from "../surface.js";
import { GaussianProcessRegressor } from "./gaussian-process-regressor.js";
import { asGiven, fitWeights, kernelOf, targetsOf, tunedNames } from "./solve.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Model } from "../compose/delegate.js"
 * @typedef {{ key: string, values: ArrayLike<number> }} Axis
 */

/** An unfitted copy that has the values that a fit chose. @param {GaussianProcessRegressor} process */
function asFitted(process) {
  const { lengthScale, signalVariance, noiseVariance, kernelParams } = process;
  return process.clone({ lengthScale, signalVariance, noiseVariance, kernelParams, optimize: false });
}

/** @param {Model} model */
function openProcess(model) {
  const { last, prepare } = openKernel(model);
  if (last instanceof GaussianProcessRegressor) return { process: asFitted(last), last, prepare };
  throw new KernelscopeError(
    "not-supported",
    "Only a Gaussian process has a marginal likelihood. Choose that model.",
  );
}

/**
 * The single numbers that a fitted process's likelihood depends on, as fitted, by key.
 * @param {Model} model
 * @returns {Record<string, number>}
 */
export function likelihoodParams(model) {
  const { params } = openProcess(model).process;
  const shape = traitsOf(params).isUsersOwn
    ? tunedNames(params).map((name) => `kernelParams__${name}`)
    : ["lengthScale", "signalVariance"];
  const entries = [...shape, "noiseVariance"].map((key) => [key, valueAt(params, key)]);
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "number"));
}

/**
 * The log marginal likelihood over two parameters, with the others as fitted. It has a row for each value of `up`,
 * and is NaN where the formula is undefined or the covariance is not positive definite.
 * @param {Model} model
 * @param {MatrixLike} X The rows that it was fitted on.
 * @param {ArrayLike<number>} y
 * @param {{ across: Axis, up: Axis }} axes Their keys are from `likelihoodParams`, or bare names.
 */
export function likelihoodGrid(model, X, y, { across, up }) {
  const { process, last, prepare } = openProcess(model);
  const keys = Object.keys(likelihoodParams(model));
  const [acrossKey, upKey] = [across, up].map(({ key }) => {
    const found = findKey(keys, key);
    if (found) return found;
    throw new KernelscopeError(
      "unknown-option",
      `The likelihood has no parameter ${show(key)}. ${suggest(key, keys.map(bareName))}`,
    );
  });
  const rows = prepare(X);
  const { targets } = targetsOf(process.params, last._target(inFittedUnits(model, y), rows.rows));
  const grid = new Matrix(up.values.length, across.values.length);
  for (const at of grid.data.keys()) {
    const { params } = process.clone({
      [acrossKey]: across.values[at % grid.cols],
      [upKey]: up.values[Math.floor(at / grid.cols)],
    });
    const choice = asGiven(params);
    try {
      const kernel = kernelOf(params, choice);
      const { log_likelihood, noise } = fitWeights(
        kernel,
        choice,
        trainingInput(kernel, rows),
        targets.data.slice(),
      );
      grid.data[at] =
        noise === choice.noiseVariance && Number.isFinite(log_likelihood) ? log_likelihood : Number.NaN;
    } catch (error) {
      if (!(error instanceof KernelscopeError && ["overflow", "undefined-formula"].includes(error.code)))
        throw error;
      grid.data[at] = Number.NaN;
    }
  }
  return grid;
}

/**
 * Functions drawn from the prior whose covariance is a fitted model's kernel, a column for each.
 * @param {Model} model
 * @param {MatrixLike} X As for its `predict`.
 * @param {Parameters<GaussianProcessRegressor["sampleY"]>[1]} [options]
 */
export function priorDraws(model, X, options) {
  const { kernel, last, prepare } = openKernel(model);
  if (last instanceof GaussianProcessRegressor) return asFitted(last).sampleY(prepare(X), options);
  const own = Object.fromEntries(OWN_NAMES.map((name) => [name, valueAt(kernel, name)]));
  const prior = {
    kernel: asFormula(kernel).kernel ?? kernel.kernel,
    kernelParams: { ...own, ...kernel.kernelParams },
  };
  return new GaussianProcessRegressor(prior).sampleY(prepare(X), options);
}
