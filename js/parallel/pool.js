// The workers of this thread. Jobs share them task by task, first come first served.
import { availableCores, needsFile, spawnWorker } from "#spawn-worker";
import { KernelscopeError, toError } from "../core/errors.js";
import { compiledCore } from "../wasm/instance.js";

/**
 * @typedef {object} Thread What a platform's worker must offer.
 * @property {(message: object) => void} post
 * @property {(isAwaited: boolean) => void} keepAlive Whether it holds a Node process open.
 * @property {() => void} terminate
 *
 * @typedef {object} ThreadEvents
 * @property {(data: any) => void} onMessage
 * @property {(reason: string) => void} onFailure
 * @property {(reason: string) => void} onNoStart Its script could not be loaded.
 *
 * @typedef {(events: ThreadEvents) => Thread} Spawn
 *
 * @typedef {{ job: PoolJob, task: unknown, resolve(result: any): void, reject(error: unknown): void }} Request
 */

export const MOST_WORKERS = 64;
/** An idle worker is kept this long, since starting one costs more than a small search. */
const IDLE_MS = 30_000;
/** A cancelled task gets this long to end. Terminating is the last resort: Chromium burns 2 s of CPU on it. */
const OVERSTAY_MS = 1000;

export const defaultWorkers = () => Math.min(availableCores(), 8);

/** @type {Set<PoolWorker>} */
const pool = new Set();
/** @type {Request[]} */
let waiting = [];
let lastJobId = 0;
let isFileMissing = false;

/** Whether a worker's file has turned out to be out of reach, as when a bundler leaves it behind. */
export const lacksWorkers = () => isFileMissing;

/** @param {string} reason */
const workerFailed = (reason) =>
  new KernelscopeError(
    "worker-failed",
    `A worker stopped (${reason}). Try again with fewer workers, or with workers: 0. ` +
      "A content security policy must allow worker-src blob:.",
  );

class PoolWorker {
  /** @type {Request | null} */
  request = null;
  /** @type {Set<PoolJob>} The jobs whose shared data it holds. */
  #jobs = new Set();
  /** @type {any} */
  #timer;
  #thread;

  constructor() {
    // Sending the compiled module shares its optimised machine code.
    const core = compiledCore();
    try {
      this.#thread = spawnWorker({
        onMessage: (reply) => this.#onReply(reply),
        onFailure: (reason) => this.#retire(reason),
        onNoStart: (reason) => {
          isFileMissing = needsFile;
          this.#retire(reason);
        },
      });
    } catch (error) {
      isFileMissing = needsFile;
      throw error;
    }
    this.#thread.post({ core });
    pool.add(this);
  }

  /** @param {Request} request */
  start(request) {
    const { job, task } = request;
    this.#thread.post({ job: job.id, shared: this.#jobs.has(job) ? undefined : job.shared, task });
    clearTimeout(this.#timer);
    this.request = request;
    this.#jobs.add(job);
  }

  /**
   * @param {PoolJob} job
   * @param {unknown} reason
   */
  abandon(job, reason) {
    if (this.#jobs.delete(job)) this.#thread.post({ forget: job.id });
    if (this.request?.job !== job) return;
    this.request.reject(reason);
    this.#retireAfter(OVERSTAY_MS);
  }

  /** @param {boolean} isAwaited */
  keepAlive(isAwaited) {
    this.#thread.keepAlive(isAwaited);
  }

  /** @param {{ result: unknown } | { error: import("../core/errors.js").Warning }} reply */
  #onReply(reply) {
    if ("error" in reply) this.request?.reject(toError(reply.error));
    else this.request?.resolve(reply.result);
    this.request = null;
    this.#retireAfter(IDLE_MS);
    dispatch();
  }

  /** @param {number} delay */
  #retireAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retire("it overstayed"), delay);
    this.#timer.unref?.();
  }

  /** @param {string} reason */
  #retire(reason) {
    if (!pool.delete(this)) return;
    clearTimeout(this.#timer);
    this.#thread.terminate();
    this.request?.reject(workerFailed(reason));
    dispatch();
  }
}

/** Gives waiting tasks to free workers, starting more while there is room. */
function dispatch() {
  while (waiting.length > 0) {
    const [request] = waiting;
    const idle = [...pool].find((worker) => !worker.request);
    if (!idle && pool.size >= request.job.poolSize) break;
    waiting.shift();
    try {
      (idle ?? new PoolWorker()).start(request);
    } catch (error) {
      request.reject(workerFailed(/** @type {Error} */ (error).message));
    }
  }
  // A cancelled task matters only while another waits for its worker.
  for (const worker of pool) worker.keepAlive(waiting.length > 0 || worker.request?.job.isOpen === true);
}

/** Tasks that share data, which each worker receives once. */
export class PoolJob {
  isOpen = true;
  /** @type {unknown} */
  #reason;

  /**
   * @param {unknown} shared
   * @param {number} workers
   */
  constructor(shared, workers) {
    this.id = ++lastJobId;
    this.shared = shared;
    this.poolSize = Math.max(workers, defaultWorkers());
  }

  /**
   * @param {unknown} task
   * @returns {Promise<any>}
   */
  run(task) {
    return new Promise((resolve, reject) => {
      this.throwIfClosed();
      waiting.push({ job: this, task, resolve, reject });
      dispatch();
    });
  }

  throwIfClosed() {
    if (!this.isOpen) throw this.#reason;
  }

  /**
   * Frees the shared data. Unfinished tasks reject at once.
   * @param {unknown} [reason]
   */
  close(reason) {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#reason = reason;
    for (const request of waiting) if (request.job === this) request.reject(reason);
    waiting = waiting.filter((request) => request.job !== this);
    for (const worker of pool) worker.abandon(this, reason);
    dispatch();
  }
}
