import { Controller } from "../state/controller.js";

/** Asks for nothing until it is started, so that a figure can be laid out in full long before it is computed. */
export class LazyController extends Controller {
  started = false;
  #first = this.experiment;

  reset() {
    this.replace(this.#first);
  }

  start() {
    this.started = true;
    this.refresh();
  }

  /** @type {Controller["watch"]} */
  watch({ options = () => /** @type {any} */ ({}), ...source }, notify) {
    return super.watch({ ...source, options: () => (this.started ? options() : null) }, notify);
  }
}
