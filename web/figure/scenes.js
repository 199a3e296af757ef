// The bar of a figure's scenes, and the keys that step through them.
import { html, nothing } from "lit";

/** @import { LazyController } from "./lazy-controller.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
/** @type {Record<string, number>} What a presenter's clicker sends. */
const CLICKER = { PageUp: -1, PageDown: 1 };

/**
 * By how many scenes a key moves. Arrows belong to the slider, field or chart that has the focus, if one has.
 * @param {KeyboardEvent} event
 * @param {boolean} isFullScreen
 */
export function stepOf(event, isFullScreen) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return 0;
  if (isFullScreen && event.key in CLICKER) return CLICKER[event.key];
  const isOwned = /** @type {Element} */ (event.composedPath()[0]).matches(
    "input, select, textarea, [tabindex='0']",
  );
  return isOwned || event.defaultPrevented ? 0 : (ARROWS[event.key] ?? 0);
}

/**
 * All the captions lie in one place, so that the bar is as tall in every scene.
 * @param {LazyController} controller
 */
export function sceneBar(controller) {
  const { scenes, scene: shown } = controller;
  if (scenes.length === 0) return nothing;
  const buttons = scenes.map(
    ({ name }, i) =>
      html`<button aria-pressed=${i === shown} @click=${() => controller.showScene(i)}>${name}</button>`,
  );
  const captions = scenes.map(({ caption }, i) =>
    caption ? html`<p class=${i === shown ? "" : "other"}>${caption}</p>` : nothing,
  );
  return html`<div class="scenes">
    <div class="switch" role="group" aria-label="Scenes">${buttons}</div>
    <div class="captions" aria-live="polite">${captions}</div>
  </div>`;
}
