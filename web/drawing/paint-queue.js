// Paints one chart a frame, so that the lesser ones never hold up the main picture or the slider. Those that are off
// the screen wait for a pause.

/** @typedef {Element & { paint: () => void }} Paintable */

const PAUSE_MS = 200;

/** @type {Set<Paintable>} */
const waiting = new Set();
/** @type {WeakSet<Element>} */
const unseen = new WeakSet();
let lastAskedAt = 0;

export const visibility = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) unseen[isIntersecting ? "delete" : "add"](target);
});

/** @param {number} frameTime */
function paintNext(frameTime) {
  const isPaused = frameTime - lastAskedAt > PAUSE_MS;
  const chart = [...waiting].find((one) => isPaused || !unseen.has(one));
  if (chart) waiting.delete(chart);
  if (waiting.size > 0) requestAnimationFrame(paintNext);
  chart?.paint();
}

/** @param {Paintable} chart */
export function queuePaint(chart) {
  if (waiting.size === 0) requestAnimationFrame(paintNext);
  waiting.add(chart);
  lastAskedAt = performance.now();
}

export const isPainting = () => waiting.size > 0;

/** @param {Paintable} chart */
export const isQueued = (chart) => waiting.has(chart);
