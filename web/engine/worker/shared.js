// Long work that several charts want. It runs once, for as long as any of them waits, and its result is kept.
import { derived } from "./cache.js";

/**
 * @import { Work } from "./serve.js"
 * @typedef {{ done: number, total: number, [more: string]: any }} Progress
 * @typedef {{ signal: AbortSignal, onProgress: (progress: Progress) => void }} Control
 *
 * @typedef {object} Job
 * @property {Promise<any>} result
 * @property {AbortController} stopper
 * @property {Set<(progress: Progress) => void>} listeners
 * @property {boolean} [ended]
 */

/** Work that ends sooner than this is never drawn half done. */
const REPORT_MS = 100;

/**
 * @param {(control: Control) => Promise<unknown>} start
 * @returns {Job}
 */
function begin(start) {
  const stopper = new AbortController();
  /** @type {Job["listeners"]} */
  const listeners = new Set();
  let nextReport = performance.now() + REPORT_MS;
  /** @param {Progress} progress */
  const onProgress = (progress) => {
    const now = performance.now();
    if (now < nextReport) return;
    for (const listener of listeners) listener(progress);
    // Describing a large search takes a while, and must not crowd out the search itself.
    nextReport = performance.now() + Math.max(REPORT_MS, 5 * (performance.now() - now));
  };
  const result = start({ signal: stopper.signal, onProgress }).finally(() => {
    job.ended = true;
  });
  /** @type {Job} */
  const job = { result, stopper, listeners };
  return job;
}

/**
 * @template T
 * @param {import("./run.js").Run} run The result is forgotten with its split.
 * @param {string} key All else that the result depends on.
 * @param {Work} work
 * @param {(control: Control) => Promise<T>} start
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<T>}
 */
export function shared(run, key, { signal, report }, start, onProgress) {
  signal.throwIfAborted();
  const slot = derived(run.allParts.development, key, () => /** @type {{ job?: Job }} */ ({}));
  if (!slot.job || slot.job.stopper.signal.aborted) slot.job = begin(start);
  const { job } = slot;
  /** @param {Progress} progress */
  const listener = (progress) => (onProgress ? onProgress(progress) : report(progress.done / progress.total));
  return new Promise((resolve, reject) => {
    const leave = () => {
      signal.removeEventListener("abort", leave);
      job.listeners.delete(listener);
      if (job.listeners.size === 0 && !job.ended) job.stopper.abort();
      reject(signal.reason);
    };
    job.listeners.add(listener);
    signal.addEventListener("abort", leave);
    job.result.then(resolve, reject).finally(leave);
  });
}
