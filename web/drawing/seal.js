// What every chart with a test score says of its seal.
import { html } from "lit";
import { counted } from "../../js/inspect/index.js";
import { icon } from "../ui/icons.js";

/** @import { Controller } from "../state/controller.js" */

/**
 * Stands among the cards of scores in place of the test score's.
 * @param {Controller} controller
 * @param {() => void} reveal
 * @param {boolean} [isReady]
 */
export const sealedCard = ({ view: { looks = 0 } }, reveal, isReady = true) => html`<div data-part="sealed">
  <dt>Test</dt>
  <dd class="score"><button ?disabled=${!isReady} @click=${reveal}>${icon("lock")}Reveal</button></dd>
  <dd class="help">sealed${looks === 0 ? "" : `, ${counted(looks, "look")}`}</dd>
</div>`;

/** What is said beside a revealed test score. */
export function cautionAfter(looks = 0) {
  if (looks < 2) return looks === 0 ? "" : "Look 1 at the test rows. Report this score, and stop tuning.";
  return `Look ${looks} at the test rows. Choosing by them makes this score too good.`;
}
