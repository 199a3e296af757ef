// <ks-goal>: a task's goal above its figure, met or not as the reader works.
import { html, nothing } from "lit";
import { attemptAt, KernelscopeError, nameOfValue, runChecks } from "../../../js/inspect/index.js";
import { listed } from "../../shared/format.js";
import { base, define } from "../../ui/base.js";
import { icon } from "../../ui/icons.js";
import styles from "./goal.css";
import { controlName, demandOf, shownValue, solutionOf } from "./goal-words.js";
import { FigurePart, readerOf } from "./part.js";

/**
 * @import { LessonTask } from "../../../js/inspect/index.js"
 * @import { LazyController } from "../../figure/lazy-controller.js"
 * @typedef {{ path: string, state: "met" | "unmet" | "sealed" | "held" | "unknown", value?: unknown }} Row
 */

const MARKS = { met: "✓", unmet: "✗", sealed: "?", held: "?", unknown: "" };

class Goal extends FigurePart {
  static styles = [base, styles];

  /** @type {{ work: import("./part.js").Reader["work"], task: LessonTask } | undefined} */
  #found;

  get #own() {
    if (this.#found) return this.#found;
    const { work } = readerOf(this);
    const task = /** @type {LessonTask} */ (work.lesson.items.find(({ id }) => id === this.dataset.item));
    this.#found = { work, task };
    return this.#found;
  }

  get subject() {
    const { figure, goal } = this.#own.task;
    return { figure, paths: Object.keys(goal) };
  }

  attach() {
    super.attach();
    const { work, task } = this.#own;
    // The reader may have left before the verdict came, the goal may be new, or the attempt may be a hand-in's.
    const judge = () => {
      const { isTried, isDone } = work.standingOn(task);
      if (isTried && !isDone) this.figure?.start();
    };
    judge();
    this.listen(work, "change", (/** @type {CustomEvent} */ event) => event.detail && judge());
  }

  /** Why marking would not take the figure as it stands, if it would not. */
  get #breach() {
    const { first, experiment, changes } = /** @type {LazyController} */ (this.controller);
    try {
      const { ignored } = attemptAt(this.#own.task, first, experiment);
      const isOther =
        ignored.length > 0 || Object.keys(changes).some((key) => key !== "steps" && key !== "view");
      return isOther ? "Something else was changed, which this task does not allow. Press Reset." : "";
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      return error.message;
    }
  }

  /** @returns {Row[]} */
  get #rows() {
    const { goal, holdsBackTest } = this.#own.task;
    const data = this.outcome?.data;
    return runChecks(goal, data ?? {}).map(({ path, actual, passed }) => {
      if (holdsBackTest && /^\w+\.test\b/.test(path)) return { path, state: "held" };
      if (this.isSealed(path)) return { path, state: "sealed" };
      return data ? { path, state: passed ? "met" : "unmet", value: actual } : { path, state: "unknown" };
    });
  }

  get #isMet() {
    return !this.#breach && this.#rows.every(({ state }) => state === "met" || state === "held");
  }

  updated() {
    const { work, task } = this.#own;
    const { isCurrent, changes } = work.figure(task.figure);
    const { steps } = /** @type {LazyController} */ (this.controller).changes;
    const isStored = isCurrent && steps && JSON.stringify(changes?.steps) === JSON.stringify(steps);
    if (changes && isStored && this.outcome?.current) work.setFigure(task.figure, changes, this.#isMet);
  }

  /** @param {Row} row */
  #row({ path, state, value }) {
    const reveal = html`<button @click=${() => this.controller.reveal(this.model)}>${icon("lock")}Reveal</button>`;
    const now =
      state === "sealed"
        ? reveal
        : state === "held"
          ? "known when marked"
          : `now ${shownValue(value, path, this.#own.task.goal[path])}`;
    return html`<li class=${state}>
      <span class="mark" aria-hidden="true">${MARKS[state]}</span>
      <span>${nameOfValue(path)}: ${demandOf(this.#own.task.goal[path])}</span>
      <span class="now">${now}<span class="unseen">${state === "met" ? ", met" : state === "unmet" ? ", not met" : ""}</span></span>
    </li>`;
  }

  render() {
    const { task } = this.#own;
    const [rows, breach, isMet] = [this.#rows, this.#breach, this.#isMet];
    const held = rows.filter(({ state }) => state === "held").length;
    const met =
      held === 0 ? "Goal met" : held < rows.length ? "Goal met, as far as this page can tell" : "Goal";
    const free = listed(task.mayChange.map(({ name }) => controlName(task, name)));
    return html`<div class="goal ${isMet && held < rows.length ? "met" : ""} ${this.outcome?.current ? "" : "waiting"}">
      <p class="verdict" role="status">${isMet ? met : "Goal not met yet"}</p>
      <ul>${rows.map((row) => this.#row(row))}</ul>
      ${breach ? html`<p class="warning" role="alert">${breach}</p>` : html`<p class="free">You may change ${free}.</p>`}
      ${task.solution ? html`<details><summary>One setting that works</summary>${solutionOf(task)}</details>` : nothing}
    </div>`;
  }
}

define("ks-goal", Goal);
