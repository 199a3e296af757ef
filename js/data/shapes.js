// Classes in the plane that no straight line separates.
import { updated } from "../core/compute.js";
import { toRandomState } from "../core/random-state.js";
import { integer, number, resolveOptions } from "../core/schema.js";
import {
  addNoise,
  generate,
  noiseParam,
  nSamplesParam,
  seedParam,
  shuffled,
  shuffleParam,
} from "./sampling.js";

/**
 * @import { Params } from "../core/schema.js"
 * @import { Sample } from "./sampling.js"
 */

const noise = noiseParam("each coordinate", { usual: 0, most: 0.5 });

export const moonsSchema = {
  nSamples: nSamplesParam(100),
  noise,
  shuffle: shuffleParam,
  randomState: seedParam,
};

// Frozen so that the type declarations keep the options that are spread in.
export const circlesSchema = Object.freeze({
  ...moonsSchema,
  factor: number({
    default: 0.8,
    min: 0,
    below: 1,
    slider: { min: 0, max: 0.95 },
    help: "The radius of the inner circle; the outer one's is 1.",
  }),
});

export const patternSchema = { nSamples: nSamplesParam(256), noise, randomState: seedParam };

export const spiralSchema = {
  nSamples: nSamplesParam(200),
  noise: noiseParam("each angle", { usual: 0.4, most: 1.5 }),
  nClasses: integer({ default: 2, min: 2, max: 5, slider: { min: 2, max: 5 }, help: "The number of arms." }),
  randomState: seedParam,
};

/**
 * Shuffles and then adds noise, which is scikit-learn's order.
 * @param {Sample} exact
 * @param {Params<typeof moonsSchema>} params
 */
function roughen(exact, params) {
  const random = toRandomState(params.randomState);
  const sample = params.shuffle ? shuffled(exact, random) : exact;
  addNoise(sample.X.data, params.noise, random);
  return sample;
}

/**
 * Two interlocking half circles.
 * @param {Partial<Params<typeof moonsSchema>>} [options]
 */
export function makeMoons(options) {
  const params = resolveOptions("makeMoons", moonsSchema, options);
  return roughen(generate("make_moons", { rows: params.nSamples }), params);
}

/**
 * A circle of class 1 inside a circle of class 0.
 * @param {Partial<Params<typeof circlesSchema>>} [options]
 */
export function makeCircles(options) {
  const params = resolveOptions("makeCircles", circlesSchema, options);
  return roughen(generate("make_circles", { rows: params.nSamples }, params.factor), params);
}

/**
 * Uniform points in [-1, 1]², labelled before the noise moves them.
 * @param {"makeXor" | "makeCheckerboard"} owner
 * @param {unknown} options
 */
function makePattern(owner, options) {
  const params = resolveOptions(owner, patternSchema, options);
  const random = toRandomState(params.randomState);
  const sample = generate(
    "make_pattern",
    { rows: params.nSamples },
    updated(random._words),
    owner === "makeCheckerboard",
  );
  addNoise(sample.X.data, params.noise, random);
  return sample;
}

/**
 * Points in a square, of class 1 where exactly one coordinate is positive.
 * @param {Partial<Params<typeof patternSchema>>} [options]
 */
export const makeXor = (options) => makePattern("makeXor", options);

/**
 * Points in a square, of class 1 where sin(2π x0) cos(2π x1) is positive.
 * @param {Partial<Params<typeof patternSchema>>} [options]
 */
export const makeCheckerboard = (options) => makePattern("makeCheckerboard", options);

/**
 * Arms that wind out from the origin to radius 1, arm j from angle 4j to 4(j + 1). The rows come arm by arm.
 * @param {Partial<Params<typeof spiralSchema>>} [options]
 */
export function makeSpiral(options) {
  const params = resolveOptions("makeSpiral", spiralSchema, options);
  const random = toRandomState(params.randomState);
  return generate(
    "make_spiral",
    { rows: params.nSamples },
    updated(random._words),
    params.nClasses,
    params.noise,
  );
}
