// Lets a job that was cancelled be run again, and do only what is left.

/** @import { Outcome } from "./outcome.js" */

/** The key of a run option that only the page gives: a `Journal`. */
export const JOURNAL = /* @__PURE__ */ Symbol("journal");

/** The outcomes of a job's finished tasks. A job is one plan, or several in turn. */
export class Journal {
  /** @type {Map<number, Outcome[]>[]} For each plan, by the task's place in it. */
  #plans = [];
  #next = 0;

  /** Call each time the job starts. */
  rewind() {
    this.#next = 0;
    return this;
  }

  nextPlan() {
    this.#plans[this.#next] ??= new Map();
    return this.#plans[this.#next++];
  }
}
