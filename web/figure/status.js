// Progress and Cancel, for work that has gone on long enough to notice.
import { html, nothing } from "lit";
import { base, ControlledElement, define } from "../ui/base.js";
import styles from "./status.css";

const NOTICEABLE_MS = 200;

class Status extends ControlledElement {
  static styles = [base, styles];

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #long = false;

  attach() {
    this.listen(this.controller, "status", () => this.#check());
  }

  /** Each change starts the wait afresh, so that a drag which keeps up shows nothing. */
  changed() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #check() {
    if (this.controller.status.busy) {
      this.#timer ??= setTimeout(() => {
        this.#long = true;
        this.requestUpdate();
      }, NOTICEABLE_MS);
    } else {
      this.changed();
      this.#long = false;
    }
    this.requestUpdate();
  }

  render() {
    const { stopped, progress } = this.controller.status;
    const working = html`
      <progress part="progress" aria-label="Working" value=${progress ?? nothing}></progress>
      <button part="button" @click=${() => this.controller.cancel()}>Cancel</button>`;
    const halted = html`<span part="words">Stopped: some charts are unfinished.</span>
      <button part="button" @click=${() => this.controller.resume()}>Resume</button>`;
    return html`<div class="row" role="status">${this.#long ? working : stopped ? halted : nothing}</div>`;
  }
}

define("ks-status", Status);
