// Every generator, by the name that an experiment and the lab use.
import { Matrix } from "../core/matrix.js";
import { toRandomState } from "../core/random-state.js";
import { resolveOptions } from "../core/schema.js";
import { blobsSchema, makeBlobs } from "./blobs.js";
import { CURVE_DOMAIN, curveSchema, makeCurve, trueCurve } from "./curve.js";
import { formulaSchema, makeFormula, trueFormula } from "./formula.js";
import { addNoise, nFeaturesParam, nSamplesParam, seedParam } from "./sampling.js";
import {
  circlesSchema,
  makeCheckerboard,
  makeCircles,
  makeMoons,
  makeSpiral,
  makeXor,
  moonsSchema,
  patternSchema,
  spiralSchema,
} from "./shapes.js";

/**
 * @import { Params, Schema } from "../core/schema.js"
 * @import { Sample } from "./sampling.js"
 */

/**
 * @typedef {object} DataGenerator
 * @property {string} title
 * @property {"classification" | "regression"} task
 * @property {Schema} schema
 * @property {(options?: any) => Sample} make
 * @property {(x: ArrayLike<number>, settings: Record<string, any>) => Float64Array | undefined} [truth] The target without noise, for a single feature.
 * @property {string} [truthCode] The same in x, for a script, which otherwise lists its values.
 * @property {(settings: Record<string, any>) => readonly number[]} [domain] The range of that feature, over which a fit is scored against the truth.
 */

const noiseSchema = { nSamples: nSamplesParam(60), nFeatures: nFeaturesParam, randomState: seedParam };

/**
 * Nothing to learn: `X = random.normal(size=(n, p))`, and then `y = random.permutation(n) % 2`.
 * @param {Partial<Params<typeof noiseSchema>>} [options]
 * @returns {Sample}
 */
function makeNoise(options) {
  const { nSamples, nFeatures, randomState } = resolveOptions("noise", noiseSchema, options);
  const random = toRandomState(randomState);
  const X = new Matrix(nSamples, nFeatures);
  addNoise(X.data, 1, random);
  return { X, y: Float64Array.from(random.permutation(nSamples), (rank) => rank % 2) };
}

const task = "classification";

/** @type {Readonly<Record<string, DataGenerator>>} */
export const generators = {
  moons: { title: "Moons", task, schema: moonsSchema, make: makeMoons },
  circles: { title: "Circles", task, schema: circlesSchema, make: makeCircles },
  blobs: { title: "Blobs", task, schema: blobsSchema, make: makeBlobs },
  xor: { title: "XOR", task, schema: patternSchema, make: makeXor },
  checkerboard: { title: "Checkerboard", task, schema: patternSchema, make: makeCheckerboard },
  spiral: { title: "Spiral", task, schema: spiralSchema, make: makeSpiral },
  curve: {
    title: "Curve",
    task: "regression",
    schema: curveSchema,
    make: makeCurve,
    truth: trueCurve,
    truthCode: "Math.cos(x) / 2 + Math.sin(x) + 4 * Math.cos(2 * x) + Math.exp(Math.cos(3 * x))",
    domain: () => CURVE_DOMAIN,
  },
  formula: {
    title: "Formula",
    task: "regression",
    schema: formulaSchema,
    make: makeFormula,
    truth: trueFormula,
    domain: ({ range }) => range,
  },
  noise: { title: "Pure noise", task, schema: noiseSchema, make: makeNoise },
};
