// Long work that several charts want. It runs once, for as long as any of them waits, and its result is kept.
// If all stop waiting, its finished fits are kept for the next that asks.
import { JOURNAL, Journal } from "../../../js/inspect/index.js";
import { keyOf } from "../../shared/keys.js";
import { derived } from "./cache.js";

/**
 * @import { Work } from "./serve.js"
 * @typedef {{ done: number, total: number, [more: string]: any }} Progress
 * @typedef {{ signal: AbortSignal, onProgress: (progress: Progress) => void }} Control
 *
 * @typedef {object} Job
 * @property {Promise<any>} result
 * @property {AbortController} stopper
 * @property {Journal} [journal] Until it has a result.
 * @property {Set<(progress: Progress) => void>} listeners
 * @property {Progress} [latest]
 * @property {boolean} [ended]
 */

/** Work that ends sooner than this is never drawn half done. */
const REPORT_MS = 100;

/**
 * @param {(control: Control) => Promise<unknown>} start
 * @param {Journal} [journal] Of an earlier try.
 * @returns {Job}
 */
function begin(start, journal = new Journal()) {
  /** @type {Omit<Job, "result">} */
  const job = { stopper: new AbortController(), listeners: new Set(), journal };
  const { signal } = job.stopper;
  let nextReport = performance.now() + REPORT_MS;
  /** @param {Progress} progress */
  const onProgress = (progress) => {
    job.latest = progress;
    const now = performance.now();
    if (now < nextReport) return;
    for (const listener of job.listeners) listener(progress);
    // Describing a large search takes a while, and must not crowd out the search itself.
    nextReport = performance.now() + Math.max(REPORT_MS, 5 * (performance.now() - now));
  };
  const control = { signal, onProgress, [JOURNAL]: journal.rewind() };
  const result = start(control).finally(() => {
    Object.assign(job, { ended: true, latest: undefined, journal: signal.aborted ? journal : undefined });
  });
  return Object.assign(job, { result });
}

/**
 * @template T
 * @param {import("./run.js").Run} run The result is forgotten with its split.
 * @param {[kind: string, ...unknown[]]} subject The kind of work, and all else that its result depends on.
 * @param {Work} work
 * @param {(control: Control) => Promise<T>} start
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<T>}
 */
export function shared(run, [kind, ...rest], { signal, report }, start, onProgress) {
  signal.throwIfAborted();
  // Each kind has its own shelf, so that the curves of a moving slider do not push out a search.
  const shelf = derived(run.allParts.development, kind, () => ({}));
  const slot = derived(shelf, keyOf(rest), () => /** @type {{ job?: Job }} */ ({}));
  if (!slot.job || slot.job.stopper.signal.aborted) slot.job = begin(start, slot.job?.journal);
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
    if (job.latest) listener(job.latest);
    signal.addEventListener("abort", leave);
    job.result.then(resolve, reject).finally(leave);
  });
}
