// What an editor of formulas asks about a model's options.
import { KernelscopeError } from "../../core/errors.js";
import { namesIn } from "../../formula/vocabulary.js";
import { compileKernel, OWN_NAMES } from "./formula.js";
import { traitsOf } from "./traits.js";

/** @typedef {Record<string, any>} Options All those of a model that takes a kernel, or its step in an experiment. */

/**
 * The names that a formula needs and the options do not give. It throws if the text cannot be parsed.
 * @param {Options} options
 */
export const missingNames = (options) =>
  namesIn(options.kernel).filter(
    (name) =>
      !Object.hasOwn(options.kernelParams ?? {}, name) && !(OWN_NAMES.includes(name) && name in options),
  );

/**
 * What is wrong with a formula, or null. `mistake` is the message without its place, and `suggestion` is what to
 * write for `kernel.slice(start, end)`.
 * @param {Options} options
 * @returns {{ start: number, end: number, mistake: string, suggestion?: string } | null}
 */
export function mistakeIn(options) {
  try {
    compileKernel(options);
    return null;
  } catch (error) {
    if (!(error instanceof KernelscopeError)) throw error;
    return { start: 0, end: options.kernel.length, mistake: error.message, ...error.values };
  }
}

/**
 * The options to change so that a named kernel becomes a formula with the same values.
 * @param {Options} options
 * @returns {Options}
 */
export function asFormula(options) {
  const { formula, isUsersOwn, isGaussian, defaultGamma } = traitsOf(options);
  if (isUsersOwn) return {};
  if (!("lengthScale" in options)) {
    return { kernel: formula, ...(options.gamma === null && defaultGamma && { gamma: defaultGamma }) };
  }
  // With a formula, `optimize` chooses the noise only if the formula holds it.
  const { lengthScale: l, signalVariance: signal, noiseVariance: noise, nu, optimize } = options;
  const kernel = `signal * ${isGaussian ? "RBF(l)" : `Matern(l, ${nu})`}`;
  return optimize && noise !== undefined
    ? {
        kernel: `${kernel} + WhiteKernel(noise)`,
        kernelParams: { signal, l, noise: Math.max(noise, 1e-3) },
        noiseVariance: 1e-10,
      }
    : { kernel, kernelParams: { signal, l } };
}
