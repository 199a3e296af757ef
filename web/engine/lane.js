// The page's end of one worker. Jobs are cancelled by asking; the worker is ended only if one overstays, since
// Chromium lets a terminated worker burn a core for two more seconds.
import { keyOf, tableId } from "../shared/keys.js";
import { LaneWorker } from "./spawn.js";

/**
 * @typedef {object} Request
 * @property {string} compute The name of a task: a file NAME.task.js.
 * @property {any} experiment
 * @property {any} options
 * @property {boolean} unsealed Whether the test rows may be scored.
 *
 * @typedef {import("../../js/inspect/index.js").Warning} Problem
 * @typedef {{ data?: any, error?: Problem, partial?: boolean, progress?: number }} Reply
 *
 * @typedef {object} Job
 * @property {Request[]} requests
 * @property {(index: number, reply: Reply) => void} onReply
 * @property {() => void} end
 * @property {boolean} [started]
 * @property {boolean} [cancelled]
 * @property {ReturnType<typeof setTimeout>} [deadline]
 */

const OVERSTAY_MS = 1000;
const TABLES_KEPT = 8;

const NO_WORKER = {
  code: "no-worker",
  message:
    "The background worker could not run. Reload the page; a content security policy must allow worker-src blob:.",
};

class Lane {
  /** @type {LaneWorker | undefined} */
  #worker;
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {Set<number>} The tables that the worker holds, least recently used first. */
  #tables = new Set();
  #lastId = 0;

  /** Starts the worker ahead of its first job, which will report any failure. */
  prepare() {
    try {
      this.#start();
    } catch {}
  }

  #start() {
    this.#worker ??= new LaneWorker({
      onMessage: (message) => this.#receive(message),
      onFailure: () => this.#fail(),
    });
    return this.#worker;
  }

  /**
   * @param {Request[]} requests Answered in order.
   * @param {Job["onReply"]} onReply Never called after `cancel`.
   * @returns {{ ended: Promise<void>, cancel: () => void }}
   */
  run(requests, onReply) {
    const id = ++this.#lastId;
    /** @type {Promise<void>} */
    const ended = new Promise((end) => this.#jobs.set(id, { requests, onReply, end }));
    this.#send(id, requests);
    return { ended, cancel: () => this.#cancel(id) };
  }

  /**
   * @param {number} id
   * @param {Request[]} requests
   */
  #send(id, requests) {
    /** @type {Map<number, object>} */
    const added = new Map();
    const used = new Set();
    const note = (/** @type {object} */ table) => {
      const number = tableId(table);
      if (!this.#tables.delete(number)) added.set(number, table);
      this.#tables.add(number);
      used.add(number);
    };
    const lean = requests.map((request) => ({ ...request, experiment: keyOf(request.experiment, note) }));
    const dropped = [...this.#tables].slice(0, -Math.max(TABLES_KEPT, used.size));
    for (const number of dropped) this.#tables.delete(number);
    try {
      this.#start().postMessage({ id, requests: lean, added, dropped });
    } catch {
      queueMicrotask(() => this.#fail());
    }
  }

  /** @param {{ id: number, index?: number, started?: boolean, ended?: boolean } & Reply} message */
  #receive({ id, index, started, ended, ...reply }) {
    const job = this.#jobs.get(id);
    if (!job) return;
    if (ended) this.#end(id, job);
    else if (started) {
      job.started = true;
      this.#watchOverstay(job);
    } else if (!job.cancelled) job.onReply(/** @type {number} */ (index), reply);
  }

  /** @param {number} id */
  #cancel(id) {
    const job = this.#jobs.get(id);
    if (!job || job.cancelled) return;
    job.cancelled = true;
    this.#worker?.postMessage({ id, cancel: true });
    this.#watchOverstay(job);
  }

  /** @param {Job} job */
  #watchOverstay(job) {
    if (job.started && job.cancelled) job.deadline = setTimeout(() => this.#restart(), OVERSTAY_MS);
  }

  /**
   * @param {number} id
   * @param {Job} job
   */
  #end(id, job) {
    clearTimeout(job.deadline);
    this.#jobs.delete(id);
    job.end();
  }

  #restart() {
    this.stop();
    for (const [id, job] of this.#jobs) {
      job.started = false;
      if (job.cancelled) this.#end(id, job);
      else this.#send(id, job.requests);
    }
  }

  #fail() {
    this.stop();
    for (const [id, job] of this.#jobs) {
      if (!job.cancelled) for (const index of job.requests.keys()) job.onReply(index, { error: NO_WORKER });
      this.#end(id, job);
    }
  }

  /** Gives back the worker and its memory. The next job starts another. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#tables.clear();
  }

  /** Stops the worker once the jobs in hand have ended, unless `wanted` says otherwise by then. */
  async release(/** @type {() => boolean} */ wanted) {
    if (this.#jobs.size > 0) await new Promise((resume) => setTimeout(resume, 2 * OVERSTAY_MS));
    if (this.#jobs.size === 0 && !wanted()) this.stop();
  }
}

/** Every chart on a page shares these two, so that a search never holds up a slider. */
export const lanes = { quick: new Lane(), slow: new Lane() };
