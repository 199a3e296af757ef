import { KernelscopeError } from "../core/errors.js";
import { Matrix } from "../core/matrix.js";
import { toRandomState } from "../core/random-state.js";
import { other, resolveOptions } from "../core/schema.js";
import { compileFunction, evaluateFormula } from "../formula/evaluate.js";
import { addNoise, LARGEST_SCALE, nFeaturesParam, noiseParam, nSamplesParam, seedParam } from "./sampling.js";

/**
 * @import { Params } from "../core/schema.js"
 * @import { Sample } from "./sampling.js"
 */

export const formulaSchema = {
  y: other({
    default: "sin(3 * x[0])",
    help: "The target without its noise.",
    expected: "a formula in x",
    accepts: (value) => typeof value === "string",
    settle({ y, nFeatures }) {
      compileFunction(y, nFeatures);
      return y;
    },
  }),
  nSamples: nSamplesParam(100),
  nFeatures: { ...nFeaturesParam, default: 1 },
  range: other({
    default: /** @type {readonly number[]} */ ([-2, 2]),
    help: "Each feature is uniform between these.",
    expected: "[low, high], with low below high",
    accepts: (ends) =>
      Array.isArray(ends) &&
      ends.length === 2 &&
      ends.every((end) => typeof end === "number" && Math.abs(end) <= LARGEST_SCALE) &&
      ends[0] < ends[1],
  }),
  noise: noiseParam("the target", { usual: 0.1, most: 1 }),
  randomState: seedParam,
};

/**
 * A regression problem of your own: a formula plus noise, at uniform points.
 * @param {Partial<Params<typeof formulaSchema>>} [options]
 * @returns {Sample}
 */
export function makeFormula(options) {
  const {
    y: formula,
    nSamples,
    nFeatures,
    range,
    noise,
    randomState,
  } = resolveOptions("makeFormula", formulaSchema, options);
  const random = toRandomState(randomState);
  const X = new Matrix(nSamples, nFeatures, random.uniform(range[0], range[1], nSamples * nFeatures));
  const y = evaluateFormula(formula, X);
  addNoise(y, noise, random);
  return { X, y };
}

/**
 * The target without its noise, if there is one feature and the formula is defined at all these values of it.
 * @param {ArrayLike<number>} x
 * @param {Record<string, any>} settings
 */
export function trueFormula(x, { y, nFeatures }) {
  try {
    return nFeatures === 1 ? evaluateFormula(y, new Matrix(x.length, 1, Float64Array.from(x))) : undefined;
  } catch (error) {
    if (error instanceof KernelscopeError && error.code === "undefined-formula") return undefined;
    throw error;
  }
}
