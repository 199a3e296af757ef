// The Gaussian process's parameters and fit.
import { compute, output, updated } from "../../core/compute.js";
import { asRow, copyOf } from "../../core/matrix.js";
import { raise, readable } from "../../core/remedies.js";
import { boolean, choice, number } from "../../core/schema.js";
import { matrix, scalar } from "../../core/state.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { Params } from "../../core/schema.js"
 * @import { Kernel } from "../kernels/traits.js"
 */

/** @typedef {{ lengthScale: number, signalVariance: number, noiseVariance: number }} Scales */

const unlessOptimized = { when: { optimize: [false] }, sklearn: null };

export const processSchema = {
  kernel: choice({
    default: "rbf",
    choices: ["rbf", "matern"],
    help: "How the function's values at two rows vary together. Matern functions are rougher than RBF ones.",
  }),
  lengthScale: number({
    ...unlessOptimized,
    default: 1,
    min: 1e-150,
    max: 1e150,
    slider: { min: 0.01, max: 100, log: true },
    help: "The distance over which the function changes: smaller values give a wigglier fit.",
  }),
  signalVariance: number({
    ...unlessOptimized,
    default: 1,
    above: 0,
    slider: { min: 0.01, max: 100, log: true },
    help: "The variance of the function far from any data.",
  }),
  noiseVariance: number({
    ...unlessOptimized,
    default: 1e-10,
    min: 0,
    slider: { min: 1e-10, max: 10, log: true },
    sklearn: "alpha",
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
    help: "Whether to choose the length scale and both variances by maximising the marginal likelihood.",
  }),
};

export const processLayout = {
  lengthScale: scalar(),
  signalVariance: scalar(),
  noiseVariance: scalar(),
  logMarginalLikelihood: scalar(),
  targetMean: scalar(),
  targetScale: scalar(),
  centers: matrix("rows", "features"),
  dualCoef: matrix(1, "rows"),
};

/**
 * The `ks_process`.
 * @param {Params<typeof processSchema>} params
 * @param {Scales} scales
 */
export const processCode = ({ kernel, nu }, { lengthScale, signalVariance, noiseVariance }) =>
  Float64Array.of(kernel === "rbf" ? Infinity : nu, lengthScale, signalVariance, noiseVariance);

/**
 * The kernel without its variance, as `ks_process_kernel` makes it.
 * @param {Params<typeof processSchema>} params
 * @param {Scales} scales
 * @returns {Kernel}
 */
export const correlationKernel = ({ kernel, nu }, { lengthScale }) => ({
  kernel,
  gamma: (kernel === "rbf" ? 0.5 : 2 * nu) / (lengthScale * lengthScale),
  degree: Math.floor(nu),
  coef0: 0,
});

/** @type {({ cause: string, problem: string, remedies: Remedy[] } | null)[]} By `ks_likelihood_outcome`. */
const LIKELIHOOD_DOUBTS = [
  null,
  {
    cause: "unrelated-rows",
    problem:
      "The likelihood is highest when the rows say nothing about each other, so predictions fall back to a constant.",
    remedies: [{ action: "more-rows" }, { action: "fewer-features" }],
  },
  {
    cause: "flat-target",
    problem:
      "The likelihood still rises at the longest length scale tried: the target is close to a constant or a plane.",
    remedies: [
      { action: "set", param: "normalizeY", to: true },
      { action: "use-model", type: "Ridge" },
    ],
  },
  {
    cause: "constant-target",
    problem:
      "The target does not vary, so the likelihood has no maximum. The length scale and variances were kept as given.",
    remedies: [],
  },
];

/** Past this, fewer than three digits of the coefficients can be trusted. */
const LARGEST_CONDITION = 1e13;

/**
 * @param {Params<typeof processSchema>} params
 * @param {{ outcome: number, noiseVariance: number, condition: number }} fit
 * @param {Warn} warn
 */
function warnOfDoubts({ optimize, noiseVariance: asked }, { outcome, noiseVariance, condition }, warn) {
  const doubt = LIKELIHOOD_DOUBTS[outcome];
  if (doubt)
    warn("no-likelihood-maximum", doubt.problem, {
      values: { cause: doubt.cause },
      remedies: doubt.remedies,
    });
  /** @type {Remedy} */
  const otherWay = { action: "set", param: "optimize", to: !optimize };
  const remedies = optimize ? [otherWay] : [raise("noiseVariance", noiseVariance, 1e-3), otherWay];
  if (!optimize && noiseVariance !== asked) {
    warn(
      "ill-conditioned",
      `The kernel matrix is singular with noiseVariance ${readable(asked)}, so ${readable(noiseVariance)} was used.`,
      { values: { cause: "noise-added", asked, used: noiseVariance }, remedies },
    );
  } else if (condition > LARGEST_CONDITION) {
    warn(
      "ill-conditioned",
      `The kernel matrix is ill-conditioned (about ${readable(condition)}), so the fit may be inaccurate.` +
        (optimize ? " The data look free of noise." : ""),
      { values: { cause: "condition", condition }, remedies },
    );
  }
}

/**
 * @param {Params<typeof processSchema>} params
 * @param {Matrix} X
 * @param {Float64Array} y
 * @param {Warn} warn
 */
export function solveProcess(params, X, y, warn) {
  const dualCoef = asRow(y.slice());
  const code = processCode(params, params);
  const scaling = Float64Array.of(0, 1);
  const report = new Float64Array(2);
  const outcome = new Int32Array(1);
  const problem = /** @type {const} */ ([X, updated(dualCoef.data), params.normalizeY, params.optimize]);
  compute("process_fit", ...problem, updated(code), updated(scaling), output(report), output(outcome));

  const [, lengthScale, signalVariance, noiseVariance] = code;
  const [logMarginalLikelihood, condition] = report;
  warnOfDoubts(params, { outcome: outcome[0], noiseVariance, condition }, warn);
  return {
    lengthScale,
    signalVariance,
    noiseVariance,
    logMarginalLikelihood,
    targetMean: scaling[0],
    targetScale: scaling[1],
    centers: copyOf(X),
    dualCoef,
  };
}
