// The Gaussian process's parameters, and what a fit leaves behind.
import { boolean, choice, number } from "../../core/schema.js";
import { matrix, scalar, vector } from "../../core/state.js";
import { kernelParam, kernelParamsParam } from "../kernels/formula.js";
import { traitsOf } from "../kernels/index.js";

/** @typedef {import("../../core/schema.js").Params<typeof processSchema>} ProcessParams */
/** @typedef {import("../../core/schema.js").Params<typeof classifierSchema>} KernelSettings All that a classifier has, and a regressor too. */

const NAMES = /** @type {const} */ (["rbf", "matern"]);
const unlessOptimized = { when: { kernel: NAMES, optimize: [false] }, sklearn: null };

export const processSchema = {
  kernel: kernelParam(
    choice({
      default: "rbf",
      choices: NAMES,
      help: "How the function's values at two rows vary together. Matern functions are rougher than RBF ones.",
    }),
  ),
  kernelParams: kernelParamsParam,
  lengthScale: number({
    ...unlessOptimized,
    default: 1,
    min: 1e-150,
    max: 1e150,
    slider: { min: 0.01, max: 100, log: true },
    simpler: "higher",
    help: "The distance over which the function changes: smaller values give a wigglier fit.",
  }),
  signalVariance: number({
    ...unlessOptimized,
    default: 1,
    above: 0,
    slider: { min: 0.01, max: 100, log: true },
    simpler: "lower",
    help: "The variance of the function far from any data.",
  }),
  noiseVariance: number({
    when: { optimize: [false] },
    orWhen: {
      words: "the kernel is a formula or a function",
      holds: (params) => traitsOf(params).isUsersOwn === true,
    },
    default: 1e-10,
    min: 0,
    slider: { min: 1e-10, max: 10, log: true },
    sklearn: "alpha",
    simpler: "higher",
    help: "The variance of the targets about the function. Near zero, the fit passes through every point.",
  }),
  nu: choice({
    default: 1.5,
    choices: [0.5, 1.5, 2.5],
    when: { kernel: ["matern"] },
    sklearn: null,
    help: "The smoothness: the function has nu - 0.5 derivatives.",
  }),
  normalizeY: boolean({
    default: false,
    help: "Whether to standardise the target first. Both variances then refer to the standardised target.",
  }),
  optimize: boolean({
    default: false,
    sklearn: null,
    help: "Whether to maximise the marginal likelihood: over the length scale and both variances, or a formula's names.",
  }),
};

export const processLayout = {
  lengthScale: scalar(),
  signalVariance: scalar(),
  noiseVariance: scalar(),
  tunedValues: vector("tuned"),
  logMarginalLikelihood: scalar(),
  targetMean: scalar(),
  targetScale: scalar(),
  centers: matrix("rows", "features"),
  dualCoef: matrix(1, "rows"),
};

const { kernel, kernelParams, lengthScale, signalVariance, nu, optimize } = processSchema;

export const classifierSchema = Object.freeze({
  kernel,
  kernelParams,
  lengthScale,
  signalVariance: {
    ...signalVariance,
    slider: { min: 0.01, max: 1e4, log: true },
    help: "The variance of the log-odds far from any data: larger values allow surer answers.",
  },
  nu,
  optimize: {
    ...optimize,
    help: "Whether to maximise the marginal likelihood: over the length scale and the variance, or a formula's names.",
  },
});

/** Each output has a process of its own. */
export const classifierLayout = {
  lengthScales: vector("outputs"),
  signalVariances: vector("outputs"),
  noiseVariances: vector("outputs"),
  tunedValues: matrix("outputs", "tuned"),
  logMarginalLikelihood: scalar(),
  centers: matrix("rows", "features"),
  dualCoef: matrix("outputs", "rows"),
  curvatureRoots: matrix("outputs", "rows"),
};
