// The steps of `npm test` run side by side, and take turns at the cores.

/** @typedef {<Result>(job: () => Promise<Result>) => Promise<Result>} InTurn Runs a job once a core is free. */

export class Turns {
  #free;
  /** @type {{ rank: number, start: () => void }[]} */
  #waiting = [];

  /** @param {number} cores */
  constructor(cores) {
    this.#free = cores;
  }

  /**
   * @template Result
   * @param {number} rank The waiting job with the lowest goes next.
   * @param {() => Promise<Result>} job It must not wait for another turn.
   */
  async take(rank, job) {
    if (this.#free > 0) this.#free--;
    else await new Promise((start) => this.#waiting.push({ rank, start: () => start(null) }));
    try {
      return await job();
    } finally {
      const next = this.#waiting.sort((a, b) => a.rank - b.rank).shift();
      if (next) next.start();
      else this.#free++;
    }
  }
}
