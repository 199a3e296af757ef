/** @import { Change, Controller, Experiment } from "./controller.js" */

const STEPS_KEPT = 200;
/** A slider left alone for this long starts another step. */
const GESTURE_MS = 1000;

/** Undo and redo for one controller. */
export class History {
  /** @type {Experiment[]} */
  #past = [];
  /** @type {Experiment[]} */
  #future = [];
  #present;
  #controller;
  /** @type {{ gesture?: string, at: number }} */
  #last = { at: 0 };

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#present = controller.experiment;
    controller.addEventListener("change", (event) => this.#record(/** @type {CustomEvent} */ (event).detail));
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Experiment[]} from
   * @param {Experiment[]} to
   */
  #travel(from, to) {
    if (from.length === 0) return;
    to.push(this.#present);
    this.#last = { at: 0 };
    this.#controller.replace(from.pop(), { minor: true });
  }

  /** @param {Change} change */
  #record({ gesture, minor }) {
    if (!minor) {
      const at = performance.now();
      const continues =
        gesture !== undefined && gesture === this.#last.gesture && at - this.#last.at < GESTURE_MS;
      if (!continues) this.#past = [...this.#past.slice(1 - STEPS_KEPT), this.#present];
      this.#future = [];
      this.#last = { gesture, at };
    }
    this.#present = this.#controller.experiment;
  }
}
