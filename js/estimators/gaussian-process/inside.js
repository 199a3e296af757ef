// A look inside a Gaussian process: its likelihood around the fit, and any kernel model's kernel as a prior.

import { KernelscopeError, show, suggest } from "../../core/errors.js";
import { bareName, findKey, valueAt } from "../../core/keys.js";
import { Matrix } from "../../core/matrix.js";
import { inFittedUnits, inTargetUnits } from "../compose/unpack.js";
import { openKernel } from "../inside.js";
import { asFormula } from "../kernels/editing.js";
import { OWN_NAMES } from "../kernels/formula.js";
import { trainingInput, traitsOf } from "../kernels/index.js";
import { GaussianProcessClassifier } from "./gaussian-process-classifier.js";
import { GaussianProcessRegressor } from "./gaussian-process-regressor.js";
import { findMode, labelsOf } from "./laplace.js";
import { asGiven, chosenParams, fitWeights, kernelOf, targetsOf, tunedNames } from "./solve.js";

/**
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Model } from "../compose/delegate.js"
 * @typedef {{ key: string, values: ArrayLike<number> }} Axis
 */

/** @param {Model} step */
const isProcess = (step) =>
  step instanceof GaussianProcessRegressor || step instanceof GaussianProcessClassifier;

/**
 * A regressor that has the kernel and the noise that a fit chose, for one of its outputs.
 * @param {Model} process
 * @param {number} [output]
 */
function asFitted(process, output = 0) {
  const choice = process._choices[output];
  const { lengthScale, signalVariance, noiseVariance } = choice;
  const kernelParams = chosenParams(process.params, choice);
  return new GaussianProcessRegressor({
    ...process.params,
    lengthScale,
    signalVariance,
    noiseVariance,
    kernelParams,
    optimize: false,
  });
}

/** @param {Model} model @param {number} [output] */
function openProcess(model, output) {
  const { last, prepare } = openKernel(model);
  if (isProcess(last)) return { process: asFitted(last, output), last, prepare };
  throw new KernelscopeError(
    "not-supported",
    "Only a Gaussian process has a marginal likelihood. Choose that model.",
  );
}

/**
 * The single numbers that a fitted process's likelihood depends on, as fitted, by key.
 * @param {Model} model
 * @param {number} [output] With more than two classes, whose process.
 * @returns {Record<string, number>}
 */
export function likelihoodParams(model, output) {
  const {
    process: { params },
    last,
  } = openProcess(model, output);
  const shape = traitsOf(params).isUsersOwn
    ? tunedNames(params).map((name) => `kernelParams__${name}`)
    : ["lengthScale", "signalVariance"];
  const entries = [...shape, ...("noiseVariance" in last.params ? ["noiseVariance"] : [])].map((key) => [
    key,
    valueAt(params, key),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "number"));
}

/**
 * The log marginal likelihood over two parameters, with the others as fitted. It has a row for each value of `up`,
 * and is NaN where the formula is undefined or the covariance is not positive definite.
 * @param {Model} model
 * @param {MatrixLike} X The rows that it was fitted on.
 * @param {import("../../core/labels.js").LabelsLike} y
 * @param {{ across: Axis, up: Axis, output?: number }} axes Their keys are from `likelihoodParams`, or bare names.
 */
export function likelihoodGrid(model, X, y, { across, up, output = 0 }) {
  const { process, last, prepare } = openProcess(model, output);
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
  /** @type {any} */
  const target = last._target(inFittedUnits(model, y), rows.rows);
  const hasLabels = last instanceof GaussianProcessClassifier;
  const targets = hasLabels ? labelsOf(target)[output] : targetsOf(process.params, target).targets.data;
  const grid = new Matrix(up.values.length, across.values.length);
  for (const at of grid.data.keys()) {
    const { params } = process.clone({
      [acrossKey]: across.values[at % grid.cols],
      [upKey]: up.values[Math.floor(at / grid.cols)],
    });
    const choice = asGiven(params);
    try {
      const kernel = kernelOf(params, choice);
      const { log_likelihood, noise } = (hasLabels ? findMode : fitWeights)(
        kernel,
        choice,
        trainingInput(kernel, rows),
        targets.slice(),
      );
      grid.data[at] =
        noise <= choice.noiseVariance && Number.isFinite(log_likelihood) ? log_likelihood : Number.NaN;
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
  if (isProcess(last)) return asFitted(last).sampleY(prepare(X), options);
  const own = Object.fromEntries(OWN_NAMES.map((name) => [name, valueAt(kernel, name)]));
  const prior = {
    kernel: asFormula(kernel).kernel ?? kernel.kernel,
    kernelParams: { ...own, ...kernel.kernelParams },
  };
  return new GaussianProcessRegressor(prior).sampleY(prepare(X), options);
}

/**
 * Functions drawn from a fitted regression's posterior, in the target's units, a column for each.
 * @param {Model} model
 * @param {MatrixLike} X As for its `predict`.
 * @param {Parameters<GaussianProcessRegressor["sampleY"]>[1]} [options]
 */
export function posteriorDraws(model, X, options) {
  const { last, prepare } = openKernel(model);
  if (!(last instanceof GaussianProcessRegressor)) {
    throw new KernelscopeError(
      "not-supported",
      "Only a Gaussian process regression has curves to draw. Choose that model.",
    );
  }
  const { rows, cols, data } = last.sampleY(prepare(X), options);
  return new Matrix(rows, cols, inTargetUnits(model, data));
}
