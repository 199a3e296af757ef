import { compute, output, updated } from "./compute.js";
import { KernelscopeError, show } from "./errors.js";
import { Matrix } from "./matrix.js";
import { checkValue, integer, number, other } from "./schema.js";

/** @import { Param } from "./schema.js" */

/** The size of `ks_random`. */
const STATE_WORDS = 628;

const seedParam = integer({ default: 0, min: 0, max: 2 ** 32 - 1, help: "The seed." });
const sizeParam = integer({ default: 1, min: 0, max: 2 ** 26, help: "How many values to draw." });
const boundParam = number({ default: 0, min: -1e300, max: 1e300, help: "An end or the centre." });
const scaleParam = number({ default: 1, min: 0, max: 1e300, help: "The standard deviation." });

/**
 * One number when `size` is left out, and an array otherwise.
 * @template {number | undefined} Size
 * @typedef {Size extends number ? Float64Array : number} Drawn
 */

/** NumPy's `RandomState`: the same seed gives the same draws. */
export class RandomState {
  /** @param {number} [seed] */
  constructor(seed = 0) {
    checkValue("RandomState: seed", seedParam, seed);
    /** The `ks_random`, for `updated(random._words)` in a call to the core. */
    this._words = new Uint32Array(STATE_WORDS);
    compute("random_seed", output(this._words), seed);
  }

  /**
   * Uniform on [0, 1).
   * @template {number | undefined} [Size=undefined]
   * @param {Size} [size]
   */
  randomSample(size) {
    return this.uniform(0, 1, size);
  }

  /**
   * Uniform on [low, high).
   * @template {number | undefined} [Size=undefined]
   * @param {number} [low]
   * @param {number} [high]
   * @param {Size} [size]
   */
  uniform(low = 0, high = 1, size = undefined) {
    checkValue("uniform: low", boundParam, low);
    checkValue("uniform: high", boundParam, high);
    return this.#draw("random_uniform", low, high, size);
  }

  /**
   * @template {number | undefined} [Size=undefined]
   * @param {number} [loc] The mean.
   * @param {number} [scale] The standard deviation.
   * @param {Size} [size]
   */
  normal(loc = 0, scale = 1, size = undefined) {
    checkValue("normal: loc", boundParam, loc);
    checkValue("normal: scale", scaleParam, scale);
    return this.#draw("random_normal", loc, scale, size);
  }

  /**
   * Whole numbers from `low` up to, but not including, `high`. With one argument, from 0 up to it.
   * @template {number | undefined} [Size=undefined]
   * @param {number} low
   * @param {number} [high]
   * @param {Size} [size]
   */
  randint(low, high, size) {
    const [from, to] = high === undefined ? [0, low] : [low, high];
    if (![from, to].every(Number.isSafeInteger) || to <= from || to - from > 2 ** 32) {
      throw new KernelscopeError(
        "invalid-option",
        `randint: the range is ${show(from)} to ${show(to)}. Give whole numbers, high above low by at most 2^32.`,
      );
    }
    return this.#draw("random_integers", from, to, size);
  }

  /**
   * A shuffle of 0 to n - 1.
   * @param {number} n
   */
  permutation(n) {
    checkValue("permutation: n", sizeParam, n);
    const order = new Int32Array(n);
    compute("random_permutation", updated(this._words), n, output(order));
    return order;
  }

  /**
   * @template {number | undefined} Size
   * @param {"random_uniform" | "random_normal" | "random_integers"} sampler
   * @param {number} first
   * @param {number} second
   * @param {Size | undefined} size
   */
  #draw(sampler, first, second, size) {
    checkValue("RandomState: size", sizeParam, size ?? 1);
    const { data } = new Matrix(size ?? 1, 1);
    compute(sampler, updated(this._words), first, second, data.length, output(data));
    return /** @type {Drawn<Size>} */ (size === undefined ? data[0] : data);
  }
}

/**
 * A seed starts a fresh stream; a RandomState continues its own.
 * @param {number | RandomState} randomState
 */
export const toRandomState = (randomState) =>
  randomState instanceof RandomState ? randomState : new RandomState(randomState);

/** @param {unknown} saved */
function decodeRandomState(saved) {
  if (!Array.isArray(saved) || saved.length !== STATE_WORDS || !saved.every(seedParam.accepts)) return saved;
  // An all-zero MT19937 only ever yields zeros, and would hang the rejection samplers.
  if (!saved.slice(1, 624).some(Boolean)) return saved;
  const random = new RandomState();
  random._words.set(saved);
  return random;
}

/**
 * The `randomState` entry of a schema.
 * @param {string} help
 * @param {number} [seed] The default.
 * @returns {Param<number | RandomState>}
 */
export const randomStateParam = (help, seed = 0) => ({
  ...other({
    default: seed,
    help,
    advanced: true,
    expected: "a whole number from 0 to 4294967295, or a RandomState",
    accepts: (value) => value instanceof RandomState || seedParam.accepts(value),
    encode: (value) => (value instanceof RandomState ? Array.from(value._words) : value),
    decode: decodeRandomState,
  }),
  type: "integer",
  min: seedParam.min,
  max: seedParam.max,
});
