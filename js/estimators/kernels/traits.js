// Each kernel, described once. Solvers, surfaces, charts and exports ask for traits, and never test a name.

import { namesIn } from "../../formula/vocabulary.js";
import { compileKernel, isFormula, OWN_NAMES } from "./formula.js";

/**
 * @import { Values } from "../../formula/compile.js"
 * @import { Matrix } from "../../core/matrix.js"
 * @import { MatrixLike } from "../../core/input.js"
 * @import { Member } from "../../wasm/structs.js"
 */

/**
 * @typedef {(X: Matrix, Z: Matrix) => MatrixLike} KernelFunction
 * @typedef {{ kernel: string | KernelFunction, gamma: number, degree: number, coef0: number, kernelParams?: Values }} Kernel
 *
 * @typedef {object} Traits
 * @property {Member<"ks_kernel_kind">} kind Its row in csrc/kernel/kernel.c.
 * @property {readonly string[]} params Which of gamma, degree and coef0 it uses.
 * @property {string} [formula] The same kernel as a formula.
 * @property {"distance" | "dot"} [dependsOn] What it is a function of, if one of these.
 * @property {(kernel: Omit<Kernel, "gamma">) => boolean | undefined} isDefinite Whether its matrices are always
 *   positive semidefinite, or undefined if only the rows can tell.
 * @property {boolean} [factorsOnGrid] A surface in any plane with axes at right angles costs one matrix product.
 * @property {boolean} [isLinear] It is the dot product itself.
 * @property {boolean} [isGaussian] It is exp(-gamma |x - z|^2), so gamma is a width and RBFSampler approximates it.
 * @property {boolean} [needsNonNegative] It is defined only for features of 0 or more.
 * @property {number} [defaultGamma] What a gamma of null stands for, if not 1 / features.
 * @property {boolean} [isUsersOwn] A formula or a function, so a fit checks that it is a kernel.
 * @property {boolean} [isGiven] X holds its values, not features.
 * @property {boolean} [isInLibsvm] scikit-learn's SVC and SVR take its name.
 * @property {boolean} [isInSklearn] Its `pairwise_kernels` does. Otherwise a script in Python gets `formula`.
 */

const always = () => true;
const unknown = () => undefined;

/** @satisfies {Record<string, Traits>} */
const NAMED = {
  linear: {
    kind: "KS_LINEAR",
    params: [],
    formula: "dot(x, z)",
    dependsOn: "dot",
    isDefinite: always,
    factorsOnGrid: true,
    isLinear: true,
    isInLibsvm: true,
    isInSklearn: true,
  },
  poly: {
    kind: "KS_POLYNOMIAL",
    params: ["gamma", "degree", "coef0"],
    formula: "(gamma * dot(x, z) + coef0)^degree",
    dependsOn: "dot",
    isDefinite: ({ coef0 }) => coef0 >= 0,
    isInLibsvm: true,
    isInSklearn: true,
  },
  rbf: {
    kind: "KS_RBF",
    params: ["gamma"],
    formula: "exp(-gamma * sum((x - z)^2))",
    dependsOn: "distance",
    isDefinite: always,
    factorsOnGrid: true,
    isGaussian: true,
    isInLibsvm: true,
    isInSklearn: true,
  },
  laplacian: {
    kind: "KS_LAPLACIAN",
    params: ["gamma"],
    formula: "exp(-gamma * sum(abs(x - z)))",
    dependsOn: "distance",
    isDefinite: always,
    isInSklearn: true,
  },
  sigmoid: {
    kind: "KS_SIGMOID",
    params: ["gamma", "coef0"],
    formula: "tanh(gamma * dot(x, z) + coef0)",
    dependsOn: "dot",
    isDefinite: () => false,
    isInLibsvm: true,
    isInSklearn: true,
  },
  cosine: {
    kind: "KS_COSINE",
    params: [],
    formula: "dot(x, z) / max(norm(x) * norm(z), 1e-300)",
    isDefinite: always,
    isInSklearn: true,
  },
  chi2: {
    kind: "KS_CHI2",
    params: ["gamma"],
    formula: "exp(-gamma * sum((x - z)^2 / max(x + z, 1e-300)))",
    isDefinite: always,
    needsNonNegative: true,
    defaultGamma: 1,
    isInSklearn: true,
  },
  precomputed: { kind: "KS_PRECOMPUTED", params: [], isDefinite: unknown, isGiven: true, isInLibsvm: true },
};

/** @typedef {keyof typeof NAMED} KernelName */

export const KERNEL_NAMES = /** @type {KernelName[]} */ (Object.keys(NAMED));

/** @type {Record<string, Traits>} Only the Gaussian process uses Matern's kernel, whose `degree` is nu - 1/2. */
const KNOWN = {
  ...NAMED,
  matern: { kind: "KS_MATERN", params: [], dependsOn: "distance", isDefinite: always },
};

/** @type {Traits} Its values reach the core as a precomputed matrix. */
const FUNCTION = { kind: "KS_PRECOMPUTED", params: [], isDefinite: unknown, isUsersOwn: true };

/** @param {string} formula @returns {Traits} */
const formulaTraits = (formula) => ({
  kind: "KS_FORMULA",
  params: namesIn(formula).filter((name) => OWN_NAMES.includes(name)),
  formula,
  isDefinite: (kernel) => compileKernel(kernel).isProvenKernel || undefined,
  isUsersOwn: true,
});

/**
 * @param {Record<string, unknown>} options Those of a model, or a `Kernel`.
 * @returns {Traits}
 */
export function traitsOf({ kernel }) {
  if (isFormula(kernel)) return formulaTraits(kernel);
  return typeof kernel === "string" && Object.hasOwn(KNOWN, kernel) ? KNOWN[kernel] : FUNCTION;
}

/**
 * Whether the core computes this kernel from the rows.
 * @param {Record<string, unknown>} options
 */
export const isComputedInCore = (options) => traitsOf(options).kind !== "KS_PRECOMPUTED";

/**
 * Whether this value of `kernel` means that X holds kernel values. It takes any value, and parses no formula.
 * @param {unknown} kernel
 */
export const isPrecomputed = (kernel) => !isFormula(kernel) && traitsOf({ kernel }).isGiven === true;

/**
 * The formula that a script in Python needs for this value of `kernel`, if a name will not do.
 * @param {unknown} kernel
 */
export function formulaForPython(kernel) {
  const { formula, isInSklearn } = traitsOf({ kernel });
  return isInSklearn ? undefined : formula;
}

/** @type {Kernel} */
export const GIVEN_VALUES = { kernel: "precomputed", gamma: 1, degree: 1, coef0: 0 };
