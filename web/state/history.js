/**
 * @import { Change, Controller, Experiment } from "./controller.js"
 * @typedef {{ experiment: Experiment, identity: object }} Moment
 * @typedef {Change & { mayPause?: boolean }} Edit With `mayPause`, as in typing, a gesture is one step however slow.
 */

const STEPS_KEPT = 200;
/** A slider that is moved by keys starts another step after a pause this long. */
const GESTURE_MS = 1000;

/** @type {(controller: Controller) => Moment} */
const momentOf = ({ experiment, identity }) => ({ experiment, identity });

/** Undo and redo for one controller. Undoing the opening of an experiment goes back to the one before. */
export class History {
  /** @type {Moment[]} */
  #past = [];
  /** @type {Moment[]} */
  #future = [];
  #present;
  #controller;
  /** @type {{ gesture?: string, at: number }} */
  #last = { at: 0 };
  #isPressed = false;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#present = momentOf(controller);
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

  clear() {
    this.#past = [];
    this.#future = [];
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Moment[]} from
   * @param {Moment[]} to
   */
  #travel(from, to) {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.#present);
    this.#last = { at: 0 };
    this.#controller.replace(moment.experiment, { identity: moment.identity, minor: true });
  }

  /** @param {Edit} change */
  #record({ gesture, minor, mayPause }) {
    if (!minor) {
      const at = performance.now();
      const isUnderWay = mayPause || this.#isPressed || at - this.#last.at < GESTURE_MS;
      const continues = gesture !== undefined && gesture === this.#last.gesture && isUnderWay;
      if (!continues) this.#past = [...this.#past.slice(1 - STEPS_KEPT), this.#present];
      this.#future = [];
      this.#last = { gesture, at };
    }
    this.#present = momentOf(this.#controller);
  }
}
