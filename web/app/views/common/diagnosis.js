// The likeliest fault of the model, under its scores, with the button that cures it. A healthy model has nothing here.
import { css, html } from "lit";
import { advice } from "../../../drawing/advice.js";
import { rowCount } from "../../../state/presets.js";
import { base, ControlledElement, define } from "../../../ui/base.js";

/** With more rows than this, fitting the model again in the second worker would cost more than the trials do. */
const MOST_ROWS_REFITTED = 2000;
const BELOW_BASELINE = "This model does not clearly beat the baseline. ";

const styles = css`
  :host {
    display: contents;
  }

  div:not(:has(p)) {
    position: absolute;
  }

  [inert] {
    opacity: 0.35;
    transition: opacity 0s 600ms;
  }
`;

class Diagnosis extends ControlledElement {
  static properties = { isSearch: { attribute: false } };
  static styles = [base, styles];

  /** @type {import("../../../catalog/tasks.js").Watch<"diagnosis">[]} In the first worker, and in the second. */
  #watches = [];
  /** @type {unknown} It holds its place until the next is ready, so that nothing jumps in a drag. */
  #shown;
  /** @type {unknown} The answer that it tells of. */
  #told;
  #isPressed = false;

  constructor() {
    super();
    /** Whether it is about the search's winner, and not the model as it is set. */
    this.isSearch = false;
  }

  /** The second worker waits for a pause in a drag, so the trials never hold up the picture. */
  get #isSlow() {
    return this.isSearch || rowCount(this.controller.experiment.data) <= MOST_ROWS_REFITTED;
  }

  /** The scores of an earlier epoch, or of a model that a search is about to replace, are not the model's last word. */
  get #isWanted() {
    const { controller } = this;
    return (
      this.isSearch || !(controller.viewOf().epoch !== undefined || controller.view.firstModel?.isPending)
    );
  }

  attach() {
    const subject = () =>
      this.isSearch ? { model: /** @type {const} */ ("best") } : this.controller.viewOf();
    this.#watches = [false, true].map((slow) =>
      this.watch({
        compute: "diagnosis",
        slow,
        options: () => (this.#isWanted && slow === this.#isSlow ? subject() : null),
      }),
    );
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      this.listen(window, type, () => {
        this.#isPressed = type === "pointerdown";
        this.requestUpdate();
      });
    }
  }

  render() {
    const { controller, isSearch } = this;
    const { data, current, stopped } = this.#watches[Number(this.#isSlow)];
    const isReady = this.#isWanted && current;
    // Its coming or going would move the threshold's slider from under the finger.
    if (!this.#isPressed && (isReady || stopped || !this.#isWanted)) {
      const [cause, symptom] = (isReady && data) || [];
      this.#shown = advice(controller, cause && [cause], { isSearch, lead: symptom ? BELOW_BASELINE : "" });
      this.#told = data;
      this.toggleAttribute("shown", Boolean(cause));
    }
    return html`<div role="status" ?inert=${!isReady || this.#told !== data}>${this.#shown}</div>`;
  }
}

define("ks-diagnosis", Diagnosis);
