/** @import { Change, Controller, Experiment } from "./controller.js" */

const STEPS_KEPT = 200;
/** A slider that is moved by keys starts another step after a pause this long. */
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
  #isPressed = false;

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

  /** A pointer has gone down. What it drags is one step, however long it pauses. */
  press() {
    this.#isPressed = true;
    this.#last = { at: 0 };
  }

  release() {
    this.#isPressed = false;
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
      const isUnderWay = this.#isPressed || at - this.#last.at < GESTURE_MS;
      const continues = gesture !== undefined && gesture === this.#last.gesture && isUnderWay;
      if (!continues) this.#past = [...this.#past.slice(1 - STEPS_KEPT), this.#present];
      this.#future = [];
      this.#last = { gesture, at };
    }
    this.#present = this.#controller.experiment;
  }
}
