// Runs students' experiments on threads of their own, which are ended if they take too long.
import { createHash } from "node:crypto";
import { Tinypool } from "tinypool";
import { counted, KernelscopeError } from "../../core/errors.js";

/**
 * @import { Check } from "../../experiment/checks.js"
 * @typedef {{ checks: Check[], problem?: undefined } | { problem: string, checks?: undefined }} Refit The checks of the
 *   experiment and then of its variants, or why there are none.
 */

const HEAP_MB = 1024;

/** @param {unknown} value */
export const digestOf = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export class Refitter {
  /** @type {Map<string, Promise<Refit>>} Equal experiments have equal results. */
  #known = new Map();
  #pool;
  #seconds;
  #baseDir;

  /**
   * @param {{ threads: number, seconds: number, baseDir: string }} options No more than `threads` may be asked for
   *   at once, or the time that one waits would count against it.
   */
  constructor({ threads, seconds, baseDir }) {
    this.#pool = new Tinypool({
      filename: new URL("./refit-thread.js", import.meta.url).href,
      minThreads: threads,
      maxThreads: threads,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    this.#seconds = seconds;
    this.#baseDir = baseDir;
  }

  /**
   * @param {unknown} experiment It names no file but the key's.
   * @param {unknown} identity What tells it from the others.
   */
  refit(experiment, identity) {
    const key = digestOf(identity);
    const refit = this.#known.get(key) ?? this.#run(experiment);
    this.#known.set(key, refit);
    return refit;
  }

  /**
   * @param {unknown} experiment
   * @returns {Promise<Refit>}
   */
  async #run(experiment) {
    // Loading the library takes a new thread a moment, which is not the student's time.
    await this.#pool.run(null, { name: "ready" });
    const signal = AbortSignal.timeout(Math.ceil(this.#seconds * 1000));
    try {
      return await this.#pool.run({ experiment, baseDir: this.#baseDir }, { signal });
    } catch (error) {
      if (signal.aborted) return { problem: `It was stopped after ${counted(this.#seconds, "second")}.` };
      return { problem: reasonOf(error) };
    }
  }

  close() {
    return this.#pool.destroy();
  }
}

/**
 * Whatever one hand-in causes, the others must still be marked.
 * @param {unknown} error
 */
export const reasonOf = (error) =>
  error instanceof KernelscopeError
    ? (error.problem ?? error.message)
    : `It could not be marked (${/** @type {Error} */ (error).message}).`;
