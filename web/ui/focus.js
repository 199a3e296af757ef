// A control that removes itself, such as Remove or Cancel, would leave the keyboard at the top of the page.

const CONTROLS = ":is(a[href], button, input, select, summary, textarea, [tabindex='0']):not(:disabled)";

/** @param {ParentNode} root */
const controlsIn = (root) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(CONTROLS)]).filter(
    (one) => one.getClientRects().length > 0,
  );

/**
 * Changes an element's shadow tree. If that removes what had the focus, it passes to the control that now stands in
 * that place, or else to the element itself.
 * @param {HTMLElement} host
 * @param {() => void} change
 */
export function keepingFocus(host, change) {
  const root = /** @type {ShadowRoot} */ (host.shadowRoot);
  const focused = root.activeElement;
  const earlier = focused ? [...root.querySelectorAll(CONTROLS)].filter((one) => isBefore(one, focused)) : [];
  change();
  if (!focused || focused.isConnected) return;
  const controls = controlsIn(root);
  const previous = controls.findLastIndex((one) => earlier.includes(one));
  const heir = controls[previous + 1] ?? controls[previous] ?? host;
  if (heir === host) host.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/** @type {(a: Node, b: Node) => boolean} */
const isBefore = (a, b) => Boolean(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);

/**
 * Gives the focus back to the button of a popover that closes. Chromium does so only outside shadow trees.
 * @param {ShadowRoot} root
 */
export function returnFocusFromPopovers(root) {
  /** @param {Event} event */
  function closing({ target }) {
    const popover = /** @type {HTMLElement} */ (target);
    if (!popover.contains(root.activeElement)) return;
    /** @type {HTMLElement | null} */ (root.querySelector(`[popovertarget="${popover.id}"]`))?.focus();
  }
  root.addEventListener("beforetoggle", closing, { capture: true });
}
