// The options that choose a kernel.
import { compute, output } from "../../core/compute.js";
import { choice, integer, number } from "../../core/schema.js";
import { kernelParam, kernelParamsParam } from "./formula.js";
import { KERNEL_NAMES, traitsOf } from "./traits.js";

/**
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Weights } from "../../core/weights.js"
 * @import { Kernel, KernelFunction, KernelName } from "./traits.js"
 */

/**
 * @typedef {Omit<Kernel, "kernel" | "gamma"> & {
 *   kernel: KernelName | (string & {}) | KernelFunction,
 *   gamma: number | "scale" | "auto" | null,
 * }} KernelOptions
 */

/** @param {string} name */
const usedBy = (name) => {
  const holds = (/** @type {Record<string, unknown>} */ options) => traitsOf(options).params.includes(name);
  return {
    when: { kernel: KERNEL_NAMES.filter((kernel) => holds({ kernel })) },
    orWhen: { words: `a formula with ${name} in it`, holds },
  };
};

/**
 * The kernel parameters. scikit-learn's defaults differ from model to model.
 * @param {{ kernel: KernelName, gamma: KernelOptions["gamma"], coef0: number }} defaults
 */
export function kernelSchema(defaults) {
  const named = choice({
    default: defaults.kernel,
    choices: KERNEL_NAMES,
    help: "How the similarity of two rows is measured.",
  });
  return {
    kernel: kernelParam(named),
    kernelParams: kernelParamsParam,
    gamma: number({
      default: defaults.gamma,
      above: 0,
      choices: /** @type {const} */ (["scale", "auto", null]),
      slider: { min: 0.001, max: 1000, log: true },
      ...usedBy("gamma"),
      simpler: "lower",
      help: "How fast similarity changes with distance: larger values give a more local, wigglier fit.",
    }),
    degree: integer({
      default: 3,
      min: 0,
      max: 1000,
      slider: { min: 1, max: 12 },
      ...usedBy("degree"),
      simpler: "lower",
      help: "The degree of the polynomial.",
    }),
    coef0: number({
      default: defaults.coef0,
      slider: { min: -2, max: 2 },
      ...usedBy("coef0"),
      help: "The constant added to the scaled dot product.",
    }),
  };
}

/**
 * The number that gamma stands for on these training rows.
 * @param {Pick<KernelOptions, "kernel" | "gamma">} options
 * @param {Matrix} X
 * @param {Weights} [weights]
 */
export function resolveGamma(options, X, weights = null) {
  const { gamma } = options;
  if (typeof gamma === "number") return gamma;
  const { params, defaultGamma } = traitsOf(options);
  if (gamma === null && defaultGamma) return defaultGamma;
  if (gamma !== "scale" || !params.includes("gamma")) return 1 / X.cols;
  const result = new Float64Array(1);
  compute("scale_gamma", X, weights, output(result));
  return result[0];
}

/** The defaults of scikit-learn's `pairwise_kernels`. */
export const pairwiseSchema = kernelSchema({ kernel: "linear", gamma: null, coef0: 1 });

/**
 * Whether a model of scikit-learn's that calls `pairwise_kernels` would refuse these options, or read them otherwise.
 * @param {Record<string, unknown>} options
 */
export function isBeyondPairwise(options) {
  const { isInSklearn, defaultGamma } = traitsOf(options);
  return options.gamma === "scale" || !isInSklearn || defaultGamma !== undefined;
}
