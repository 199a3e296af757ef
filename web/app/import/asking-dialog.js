import { base } from "../../ui/base.js";
import { Dialog } from "../../ui/dialog.js";
import styles from "./import-dialog.css";
import { problemOf } from "./problem.js";

/** A dialog that asks the worker again after each change, and shows only the latest answer. */
export class AskingDialog extends Dialog {
  /** @type {import("lit").CSSResultGroup} */
  static styles = [base, styles];

  isBusy = false;
  /** @type {import("./problem.js").Problem | undefined} Why the latest question got no answer. */
  failure;
  #asked = 0;

  /**
   * Shows that it is at work and then any refusal, unless later work has begun meanwhile.
   * @template T
   * @param {Promise<T>} work
   * @param {(result: T) => void} use
   */
  async whenAnswered(work, use) {
    const turn = ++this.#asked;
    this.isBusy = true;
    this.requestUpdate();
    try {
      const result = await work;
      if (turn !== this.#asked || !this.isConnected) return;
      this.failure = undefined;
      use(result);
    } catch (error) {
      const problem = problemOf(error);
      if (turn !== this.#asked) return;
      this.failure = problem;
    }
    this.isBusy = false;
    this.requestUpdate();
  }
}
