// A formula as a model's kernel: the names that it may use, and `kernelParams`, which gives them values.
import { KernelscopeError, show } from "../../core/errors.js";
import { isList, isRecord } from "../../core/input.js";
import { number, other } from "../../core/schema.js";
import { compileFormula } from "../../formula/compile.js";
import { BUILT_IN_NAMES, NU_RANGE, namesIn, smoothnessNames } from "../../formula/vocabulary.js";

/**
 * @import { Param } from "../../core/schema.js"
 * @import { Values } from "../../formula/compile.js"
 */

/** The parameters of a model that its formula may use, where it has them. */
export const OWN_NAMES = ["gamma", "degree", "coef0"];

/**
 * One word is a kernel's name, or a slip for one.
 * @param {unknown} kernel
 * @returns {kernel is string & { isFormula?: true }}
 */
export const isFormula = (kernel) => typeof kernel === "string" && !/^\s*([A-Za-z_][\w-]*\s*)?$/.test(kernel);

/**
 * @param {Record<string, any>} options Of a model, or a `Kernel`. A gamma that the rows are yet to settle counts as
 *   0.5, since no proof rests on that as it might on a whole number.
 * @param {string[]} [tuned]
 */
export function compileKernel(options, tuned) {
  const own = OWN_NAMES.filter((name) => name in options).map((name) => [
    name,
    typeof options[name] === "number" ? options[name] : 0.5,
  ]);
  return compileFormula(options.kernel, { ...Object.fromEntries(own), ...options.kernelParams }, { tuned });
}

/**
 * The entries of `kernelParams` that the kernel uses.
 * @param {Record<string, any>} options
 */
export const usedNames = ({ kernel, kernelParams = {} }) =>
  isFormula(kernel) ? namesIn(kernel).filter((name) => Object.hasOwn(kernelParams, name)) : [];

/** @param {unknown} value */
const isValue = (value) =>
  Number.isFinite(value) || (isList(value) && value.length > 0 && Array.from(value).every(Number.isFinite));

/**
 * Two powers of ten each way. The ends are round, so they stay as they are while a slider moves within a decade.
 * @param {number} value
 */
function sliderAround(value) {
  const power = Math.max(Math.min(Number(value.toExponential().split("e")[1]), 300), -300);
  const tenTo = (/** @type {number} */ exponent) => Number(`1e${exponent}`);
  if (value <= 0) return { min: -tenTo(Math.max(power, 0) + 1), max: tenTo(Math.max(power, 0) + 1) };
  return { min: tenTo(Math.min(power - 1, -2)), max: tenTo(Math.max(power + 1, 2)), log: true };
}

/**
 * @param {string} name
 * @param {number | readonly number[]} value
 * @param {Record<string, any>} options
 * @returns {Param<any>}
 */
function entryParam(name, value, options) {
  const isNu = isFormula(options.kernel) && smoothnessNames(options.kernel).includes(name);
  const shared = {
    help: `The ${name} of the kernel's formula.`,
    when: { kernel: [] },
    orWhen: {
      words: `a formula with ${name} in it`,
      holds: (/** @type {Record<string, any>} */ params) => usedNames(params).includes(name),
    },
  };
  const expected = "a number, or a list with one for each feature";
  if (typeof value !== "number") return other({ ...shared, default: value, expected, accepts: isValue });
  if (isNu)
    return number({ ...shared, ...NU_RANGE, default: value, slider: { min: 0.5, max: 10, log: true } });
  return {
    ...number({ ...shared, default: value, slider: sliderAround(value) }),
    expected,
    accepts: isValue,
  };
}

/** @param {string} name @param {Record<string, any>} options */
function faultOfName(name, options) {
  if (!/^[A-Za-z](?!\w*__)\w*$/.test(name))
    return "A name starts with a letter, and has only letters, digits and single underscores.";
  if (BUILT_IN_NAMES.includes(name)) return "A formula has a meaning for that name already. Choose another.";
  return OWN_NAMES.includes(name) && name in options
    ? `Set ${name} beside the kernel, not in kernelParams.`
    : undefined;
}

/** @type {Param<Values>} */
export const kernelParamsParam = other({
  default: Object.freeze({}),
  ifAbsent: {},
  help: "The values of the names in the kernel's formula.",
  expected: "an object that gives each name a number, or a list with one for each feature",
  when: { kernel: [] },
  orWhen: { words: "a formula", holds: ({ kernel }) => isFormula(kernel) },
  accepts: (value) => isRecord(value) && Object.values(value).every(isValue),
  entries: (options) =>
    Object.fromEntries(
      Object.entries(options.kernelParams ?? {}).map(([name, value]) => [
        name,
        entryParam(name, value, options),
      ]),
    ),

  settle(options) {
    const entries = Object.entries(options.kernelParams).map(([name, value]) => {
      const fault = faultOfName(name, options);
      if (fault) throw new KernelscopeError("invalid-option", `kernelParams has ${show(name)}. ${fault}`);
      return [name, typeof value === "number" ? value : Object.freeze(Array.from(value))];
    });
    const kernelParams = Object.freeze(Object.fromEntries(entries));
    if (isFormula(options.kernel)) compileKernel({ ...options, kernelParams });
    return kernelParams;
  },
});

/**
 * The `kernel` parameter, given the choice of its names.
 * @template {string} Name
 * @param {Param<Name>} named
 * @returns {Param<Name | (string & {}) | import("./traits.js").KernelFunction>}
 */
export const kernelParam = (named) => ({
  ...named,
  expected: `${named.expected}, a formula in x and z, or a function from two matrices to a matrix`,
  accepts: (value) => typeof value === "function" || named.accepts(value) || isFormula(value),
});
