// Runs a list of tasks without blocking: on the pool, or on this thread with pauses.
import { integer, other, resolveOptions } from "../core/schema.js";
import { defaultWorkers, lacksWorkers, MOST_WORKERS, PoolJob } from "./pool.js";

/**
 * @template [Progress={ done: number, total: number }]
 * @typedef {object} RunOptions
 * @property {number | null} [workers] How many to use. 0 works on this thread, unless there is a `signal`.
 * @property {AbortSignal | null} [signal] Cancels: the promise rejects with the signal's reason.
 * @property {((progress: Progress) => void) | null} [onProgress]
 */

/** How long this thread works before it lets events in. */
const SLICE_MS = 8;

export const runSchema = {
  workers: integer({
    default: null,
    choices: [null],
    min: 0,
    max: MOST_WORKERS,
    help: "How many workers to use; by default one a core, up to 8. 0 works on this thread with pauses or, given a signal, on one worker, since only that can be stopped in the middle of a fit.",
  }),
  signal: other({
    default: /** @type {AbortSignal | null} */ (null),
    help: "Cancels the work: the promise rejects with the signal's reason.",
    expected: "an AbortSignal, such as controller.signal",
    accepts: (/** @type {any} */ value) => value === null || typeof value.throwIfAborted === "function",
  }),
  onProgress: other({
    default: /** @type {((progress: any) => void) | null} */ (null),
    help: "Called as fits finish.",
    expected: "a function",
    accepts: (value) => value === null || typeof value === "function",
  }),
};

/**
 * Settles how many workers to use.
 * @param {RunOptions<any>} options Checked.
 */
export const toRunning = ({ workers, signal = null }) => ({ workers: workers ?? defaultWorkers(), signal });

/**
 * @param {string} owner
 * @param {unknown} options
 */
export function runOptions(owner, options) {
  const checked = resolveOptions(owner, runSchema, options);
  return { ...checked, ...toRunning(checked) };
}

/**
 * Lets events in. A message takes a hundredth of a millisecond, where a browser's timer takes four.
 * @returns {Promise<void>}
 */
export const nextTask = () =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => resume(port1.close()));
    port1.start();
    port2.postMessage(null);
  });

/**
 * @template {{ task: any }} Entry
 * @template Result
 * @typedef {object} Work
 * @property {Iterable<Entry>} entries
 * @property {() => object | null} shared What a worker needs besides a task. Null keeps the work on this thread.
 * @property {(task: Entry["task"]) => Result} runHere
 * @property {(entry: Entry, result: Result) => void} onResult Never called once the work has failed or been cancelled.
 * @property {number} workers
 * @property {AbortSignal | null} signal
 */

/**
 * @template {{ task: any }} Entry
 * @template Result
 * @param {Work<Entry, Result>} work
 */
async function runInSlices({ entries, runHere, onResult, signal }) {
  let sliceEnd = 0;
  for (const entry of entries) {
    if (performance.now() > sliceEnd) {
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
    signal?.throwIfAborted();
    onResult(entry, runHere(entry.task));
  }
}

/**
 * @template {{ task: any }} Entry
 * @template Result
 * @param {Work<Entry, Result>} work
 * @param {object} shared
 */
async function runOnPool({ entries, runHere, onResult, workers, signal }, shared) {
  const lanes = Math.max(workers, 1);
  const job = new PoolJob(shared, lanes);
  let isRefused = false;
  const cancel = () => job.close(signal?.reason);
  signal?.addEventListener("abort", cancel);
  const queue = entries[Symbol.iterator]();

  /** @param {Entry["task"]} task */
  async function run(task) {
    try {
      if (!lacksWorkers() && !isRefused) return await job.run(task);
    } catch (error) {
      // `workers: 0` is the way out where workers are forbidden, so it must not depend on one.
      isRefused = workers === 0 && /** @type {any} */ (error)?.code === "worker-failed";
      if (!lacksWorkers() && !isRefused) throw error;
    }
    await nextTask();
    job.throwIfClosed();
    return runHere(task);
  }

  async function lane() {
    for (let next = queue.next(); !next.done; next = queue.next()) {
      const result = await run(next.value.task);
      job.throwIfClosed();
      onResult(next.value, result);
    }
  }

  try {
    await Promise.all(Array.from({ length: lanes }, lane));
  } finally {
    signal?.removeEventListener("abort", cancel);
    job.close();
  }
}

/**
 * @template {{ task: any }} Entry
 * @template Result
 * @param {Work<Entry, Result>} work
 */
export async function runTasks(work) {
  work.signal?.throwIfAborted();
  // A signal cannot fire while its own thread computes.
  const shared = work.workers > 0 || work.signal ? work.shared() : null;
  await (shared ? runOnPool(work, shared) : runInSlices(work));
  work.signal?.throwIfAborted();
}
