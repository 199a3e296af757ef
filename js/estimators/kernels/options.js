// The options that choose a kernel.
import { compute, output } from "../../core/compute.js";
import { choice, integer, number } from "../../core/schema.js";
import { KERNEL_NAMES, traitsOf } from "./traits.js";

/**
 * @import { Matrix } from "../../core/matrix.js"
 * @import { Param } from "../../core/schema.js"
 * @import { Kernel, KernelFunction, KernelName } from "./traits.js"
 */

/**
 * @typedef {Omit<Kernel, "kernel" | "gamma"> & {
 *   kernel: KernelName | KernelFunction,
 *   gamma: number | "scale" | "auto" | null,
 * }} KernelOptions
 */

/** @param {string} name */
const usedBy = (name) => ({
  kernel: KERNEL_NAMES.filter((kernel) => traitsOf({ kernel }).params.includes(name)),
});

/**
 * The four kernel parameters. scikit-learn's defaults differ from model to model.
 * @param {{ kernel: KernelName, gamma: KernelOptions["gamma"], coef0: number }} defaults
 */
export function kernelSchema(defaults) {
  const named = choice({
    default: defaults.kernel,
    choices: KERNEL_NAMES,
    help: "How the similarity of two rows is measured.",
  });
  /** @type {Param<KernelName | KernelFunction>} */
  const kernel = {
    ...named,
    expected: `${named.expected}, or a function from two matrices to a matrix`,
    accepts: (value) => typeof value === "function" || named.accepts(value),
  };
  return {
    kernel,
    gamma: number({
      default: defaults.gamma,
      above: 0,
      choices: /** @type {const} */ (["scale", "auto", null]),
      slider: { min: 0.001, max: 1000, log: true },
      when: usedBy("gamma"),
      help: "How fast similarity changes with distance: larger values give a more local, wigglier fit.",
    }),
    degree: integer({
      default: 3,
      min: 0,
      max: 1000,
      slider: { min: 1, max: 12 },
      when: usedBy("degree"),
      help: "The degree of the polynomial.",
    }),
    coef0: number({
      default: defaults.coef0,
      slider: { min: -2, max: 2 },
      when: usedBy("coef0"),
      help: "The constant added to the scaled dot product.",
    }),
  };
}

/**
 * The number that gamma stands for on these training rows.
 * @param {Pick<KernelOptions, "kernel" | "gamma">} options
 * @param {Matrix} X
 */
export function resolveGamma(options, X) {
  const { gamma } = options;
  if (typeof gamma === "number") return gamma;
  const { params, defaultGamma } = traitsOf(options);
  if (gamma === null && defaultGamma) return defaultGamma;
  if (gamma !== "scale" || !params.includes("gamma")) return 1 / X.cols;
  const result = new Float64Array(1);
  compute("scale_gamma", X, output(result));
  return result[0];
}

/** The defaults of scikit-learn's `pairwise_kernels`. */
export const pairwiseSchema = kernelSchema({ kernel: "linear", gamma: null, coef0: 1 });
