// What may be wrong with a fitted Gaussian process.
import { LARGEST_CONDITION } from "../../core/compute.js";
import { raise, readable } from "../../core/remedies.js";
import { traitsOf } from "../kernels/index.js";

/**
 * @import { Warn } from "../../core/errors.js"
 * @import { Remedy } from "../../core/remedies.js"
 * @import { ProcessParams } from "./schema.js"
 */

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
      "The target does not vary, so the likelihood has no maximum. The kernel's parameters were kept as given.",
    remedies: [],
  },
  {
    cause: "still-rising",
    problem:
      "The likelihood was still rising when the search ran out of steps. Fit again from the fitted kernelParams.",
    remedies: [],
  },
];

/** @param {number} outcome A `ks_likelihood_outcome`. @param {Warn} warn */
export function warnOfOutcome(outcome, warn) {
  const doubt = LIKELIHOOD_DOUBTS[outcome];
  if (doubt)
    warn("no-likelihood-maximum", doubt.problem, {
      values: { cause: doubt.cause },
      remedies: doubt.remedies,
    });
}

/**
 * @param {ProcessParams} params
 * @param {{ outcome: number, noiseVariance: number, condition: number }} fit
 * @param {Warn} warn
 */
export function warnOfDoubts(params, { outcome, noiseVariance, condition }, warn) {
  const { noiseVariance: asked } = params;
  const { isUsersOwn } = traitsOf(params);
  const choosesNoise = params.optimize && !isUsersOwn;
  warnOfOutcome(outcome, warn);
  /** @type {Remedy} */
  const otherWay = { action: "set", param: "optimize", to: !choosesNoise };
  const remedies = choosesNoise
    ? [otherWay]
    : [raise("noiseVariance", noiseVariance, 1e-3), ...(isUsersOwn ? [] : [otherWay])];
  if (!choosesNoise && noiseVariance !== asked) {
    warn(
      "ill-conditioned",
      `The kernel matrix is singular with noiseVariance ${readable(asked)}, so ${readable(noiseVariance)} was used.`,
      { values: { cause: "noise-added", asked, used: noiseVariance }, remedies },
    );
  } else if (condition > LARGEST_CONDITION) {
    warn(
      "ill-conditioned",
      `The kernel matrix is ill-conditioned (about ${readable(condition)}), so the fit may be inaccurate.` +
        (choosesNoise ? " The data look free of noise." : ""),
      { values: { cause: "condition", condition }, remedies },
    );
  }
}
