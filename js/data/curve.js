import { compute, output } from "../core/compute.js";
import { toVector } from "../core/input.js";
import { Matrix } from "../core/matrix.js";
import { toRandomState } from "../core/random-state.js";
import { resolveOptions } from "../core/schema.js";
import { addNoise, noiseParam, nSamplesParam, seedParam } from "./sampling.js";

/**
 * @import { Params } from "../core/schema.js"
 * @import { Sample } from "./sampling.js"
 */

/** @type {readonly [number, number]} */
export const CURVE_DOMAIN = [-5, 5];

export const curveSchema = {
  nSamples: nSamplesParam(100),
  noise: noiseParam("the target", { usual: 1, most: 3 }),
  randomState: seedParam,
};

/**
 * The curve without its noise: cos(x) / 2 + sin(x) + 4 cos(2x) + exp(cos(3x)).
 * @param {ArrayLike<number>} x
 */
export function trueCurve(x) {
  const points = toVector(x, { name: "x" });
  const y = new Float64Array(points.length);
  compute("true_curve", points.length, points, output(y));
  return y;
}

/**
 * A regression problem in one feature: a wavy curve plus noise, at uniform points from -5 to 5.
 * @param {Partial<Params<typeof curveSchema>>} [options]
 * @returns {Sample}
 */
export function makeCurve(options) {
  const { nSamples, noise, randomState } = resolveOptions("makeCurve", curveSchema, options);
  const random = toRandomState(randomState);
  const x = random.uniform(...CURVE_DOMAIN, nSamples);
  const y = trueCurve(x);
  addNoise(y, noise, random);
  return { X: new Matrix(nSamples, 1, x), y };
}
