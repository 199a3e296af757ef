// Warnings and errors in the page's words, each with a button for any remedy that is one change.
import { html, nothing } from "lit";
import { adviceOn, withoutEchoes } from "../state/advice/index.js";
import { attempt } from "../state/notices.js";
import { firstClick } from "../ui/base.js";

/**
 * @import { Warning } from "../../js/inspect/index.js"
 * @import { Cure } from "../state/advice/ways.js"
 */

/** @param {Cure} cure */
function cureButton({ label, follow }) {
  const pressed = firstClick(({ currentTarget }) => {
    // The button goes with its warning, and the keyboard's place would go too.
    const home = /** @type {HTMLElement} */ (currentTarget).closest(".warning")?.parentElement;
    home?.setAttribute("tabindex", "-1");
    home?.focus({ preventScroll: true });
    attempt(follow);
  });
  return html`<button @click=${pressed}>${label}</button>`;
}

/**
 * @param {import("../state/controller.js").Controller} controller
 * @param {readonly Warning[] | null | undefined} reports
 * @param {import("../state/advice/screen.js").Whose & { lead?: string, isAlert?: boolean }} [how] `lead` goes before
 *   each, to say whose it is.
 */
export function advice(controller, reports, { lead = "", isAlert = false, ...whose } = {}) {
  const told = new Map(
    withoutEchoes(reports ?? [], controller, whose)
      .map((report) => adviceOn(report, controller, whose))
      .map((one) => [one.text, one]),
  );
  return [...told.values()].map(
    ({ text, cures }) =>
      html`<p class="warning" role=${isAlert ? "alert" : nothing}>${lead}${text}${
        cures.length > 0 ? html` <span class="row cures">${cures.map(cureButton)}</span>` : nothing
      }</p>`,
  );
}
