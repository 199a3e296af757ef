// The options and steps that the generators share.
import { compute, output, updated } from "../core/compute.js";
import { takeLabels } from "../core/labels.js";
import { Matrix, takeRows } from "../core/matrix.js";
import { randomStateParam } from "../core/random-state.js";
import { boolean, integer, number } from "../core/schema.js";

/**
 * @import { RandomState } from "../core/random-state.js"
 * @import { Leading } from "../core/compute.js"
 * @import { Signatures } from "../generated/bindings.js"
 * @typedef {{ X: Matrix, y: Float64Array }} Sample
 */

const MOST_SAMPLES = 1e7;
/** Far beyond any use, and low enough that no draw can overflow. */
export const LARGEST_SCALE = 1e100;

/** @param {number} count The default. */
export const nSamplesParam = (count) =>
  integer({
    default: count,
    min: 1,
    max: MOST_SAMPLES,
    slider: { min: 10, max: 2000, log: true },
    help: "The number of rows.",
  });

/**
 * @param {string} moved What the noise is added to.
 * @param {{ usual: number, most: number }} amounts The default, and the end of the slider.
 */
export const noiseParam = (moved, { usual, most }) =>
  number({
    default: usual,
    min: 0,
    max: LARGEST_SCALE,
    slider: { min: 0, max: most },
    help: `The standard deviation of the normal noise added to ${moved}.`,
  });

export const nFeaturesParam = integer({
  default: 2,
  min: 1,
  max: 1e5,
  slider: { min: 1, max: 20 },
  help: "The number of columns.",
});
export const shuffleParam = boolean({ default: true, advanced: true, help: "Mix the rows of the classes." });
export const seedParam = randomStateParam("The seed of the random draws.");

/**
 * Runs a generator of the core, whose last arguments receive X and y.
 * @template {Extract<keyof Signatures, `make_${string}`>} Name
 * @param {Name} name
 * @param {{ rows: number, cols?: number }} shape
 * @param {Leading<Leading<Signatures[Name]>>} args
 * @returns {Sample}
 */
export function generate(name, { rows, cols = 2 }, ...args) {
  const X = new Matrix(rows, cols);
  const y = new Float64Array(rows);
  compute(name, .../** @type {any} */ ([...args, output(X), output(y)]));
  return { X, y };
}

/**
 * @param {Sample} sample
 * @param {RandomState} random
 * @returns {Sample}
 */
export function shuffled({ X, y }, random) {
  const order = random.permutation(X.rows);
  return { X: takeRows(X, order), y: takeLabels(y, order) };
}

/**
 * Adds noise in place. A noise of 0 draws nothing, like scikit-learn's `noise=None`.
 * @param {Float64Array} values
 * @param {number} noise
 * @param {RandomState} random
 */
export function addNoise(values, noise, random) {
  if (noise > 0) compute("add_noise", updated(random._words), noise, values.length, updated(values));
}
