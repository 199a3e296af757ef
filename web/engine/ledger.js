// What became of slow work. It outlives the charts that asked, so that a change of view neither loses a result nor
// starts again what a person has cancelled.
import { keyOf } from "../shared/keys.js";

/** @import { Reply, Request } from "./lane.js" */

const ANSWERS_KEPT = 48;

/**
 * A cancelled search stays so whatever becomes of the model and the data. Other work, only while it is the same.
 * @param {Request} request
 */
const workOf = (request) =>
  keyOf(request.experiment?.search ? [request.compute, request.options.variant] : request);

export class Ledger {
  /** @type {Map<string, Reply>} By request, the least recently used first. */
  #answers = new Map();
  /** @type {Set<string>} */
  #cancelled = new Set();

  /**
   * @param {string} key
   * @param {Reply} reply With data, whole or in part.
   */
  keep(key, reply) {
    this.#answers.delete(key);
    this.#answers.set(key, reply);
    for (const oldest of [...this.#answers.keys()].slice(0, -ANSWERS_KEPT)) this.#answers.delete(oldest);
  }

  /** @param {string} key */
  recall(key) {
    const reply = this.#answers.get(key);
    if (reply) this.keep(key, reply);
    return reply;
  }

  /** @param {Request} request */
  cancel(request) {
    this.#cancelled.add(workOf(request));
  }

  /** @param {Request} request */
  resume(request) {
    this.#cancelled.delete(workOf(request));
  }

  resumeAll() {
    this.#cancelled.clear();
  }

  /** @param {Request} request */
  isCancelled(request) {
    return this.#cancelled.has(workOf(request));
  }
}
