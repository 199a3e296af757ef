// One turn of a contender. peers/native.py times its turns in the same way.

/**
 * @typedef {object} Job
 * @property {() => any} run The work that is timed.
 * @property {(result: any) => number[]} answer What is compared with the other contenders. Not timed.
 * @property {(result: any) => number[]} [labels] Predictions, for a peer that gives no decision values.
 * @property {(result: any) => number} [seconds] For work that times itself.
 *
 * @typedef {{ seconds: number, answer: number[], labels?: number[] }} Turn
 */

export const TURN_SECONDS = 0.2;
/** Short jobs are timed in batches this long, since a browser's clock ticks only every 0.1 ms. */
export const BATCH_SECONDS = 0.02;

/** @typedef {() => number} Clock In seconds. */

/** @type {Clock} */
export const wallClock = () => performance.now() / 1000;

/**
 * Runs a job at least once, and until the turn is over. Gives its best time.
 * @param {Job} job
 * @param {Clock} [now]
 * @returns {Promise<Turn>}
 */
export async function takeTurn(job, now = wallClock) {
  const end = now() + TURN_SECONDS;
  let [seconds, result] = [Infinity, undefined];
  do {
    const start = now();
    let runs = 0;
    do {
      result = await job.run();
      runs += 1;
    } while (now() - start < BATCH_SECONDS);
    seconds = Math.min(seconds, job.seconds?.(result) ?? (now() - start) / runs);
  } while (now() < end);
  return { seconds, answer: job.answer(result), labels: job.labels?.(result) };
}
