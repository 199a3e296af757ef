// What went wrong in the fit of the lab's model, beside the results that it puts in doubt. A sound fit takes no room.
import { css, html } from "lit";
import { advice } from "../../../drawing/advice.js";
import { base, ControlledElement, define } from "../../../ui/base.js";

const styles = css`
  :host {
    display: contents;
  }

  div:not(:has(p)) {
    position: absolute;
  }
`;

class FitWarnings extends ControlledElement {
  static styles = [base, styles];

  /** @type {import("../../../catalog/tasks.js").Watch<"warnings"> | undefined} */
  #warnings;

  attach() {
    this.#warnings = this.watch({ compute: "warnings" });
  }

  render() {
    const told = advice(this.controller, this.#warnings?.data);
    this.toggleAttribute("shown", told.length > 0);
    return html`<div class="stack" role="status">${told}</div>`;
  }
}

define("ks-fit-warnings", FitWarnings);

/** @param {import("../../../state/controller.js").Controller} controller */
export const fitWarnings = (controller) =>
  html`<ks-fit-warnings .controller=${controller}></ks-fit-warnings>`;
