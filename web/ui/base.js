import { LitElement } from "lit";
import base from "./base.css";
import { keepingFocus, returnFocusFromPopovers } from "./focus.js";

/** @import { Controller, Source } from "../state/controller.js" */

export { base };

/**
 * A page may load the bundle twice, and a name can be defined only once.
 * @param {string} name
 * @param {CustomElementConstructor} Class
 */
export function define(name, Class) {
  if (!customElements.get(name)) customElements.define(name, Class);
}

/**
 * The field that an event came from.
 * @param {Event} event
 */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * For a button that its own click removes or changes, so that the second click of a double one would land on another.
 * @param {(event: Event) => void} listener
 */
export const firstClick = (listener) => (/** @type {Event} */ event) => {
  if (!(event instanceof MouseEvent && event.detail > 1)) listener(event);
};

/**
 * Whether a key or a paste belongs to a text field or a dialog, and not to the page.
 * @param {Event} event
 */
export const isForAField = (event) =>
  event
    .composedPath()
    .some((node) => node instanceof Element && node.matches("dialog, textarea, input[type=text]"));

/**
 * For a property that a template makes afresh each time.
 * @param {unknown} a
 * @param {unknown} b
 */
export const differsAsJson = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** An element that shows one controller's experiment, and renders again whenever that changes. */
export class ControlledElement extends LitElement {
  /** @type {import("lit").PropertyDeclarations} */
  static properties = { controller: { attribute: false } };
  /** @type {import("lit").CSSResultGroup} */
  static styles = base;

  /** @type {(() => void)[]} */
  #undo = [];
  /** @type {Controller | undefined} */
  #attached;

  constructor() {
    super();
    /** @type {Controller} */
    this.controller = /** @type {any} */ (undefined);
  }

  /** Called when the element is in a document and has a controller. The place for `watch` and `listen`. */
  attach() {}

  /** Called after each change of the experiment. */
  changed() {
    this.requestUpdate();
  }

  /**
   * A watch that lasts while the element is attached.
   * @template {import("../catalog/tasks.js").TaskName} Name
   * @param {Source<Name>} source
   * @param {() => void} [notify]
   */
  watch(source, notify = () => this.requestUpdate()) {
    const watch = this.controller.watch(source, notify);
    this.#undo.push(watch.stop);
    return watch;
  }

  /**
   * A listener that lasts while the element is attached.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener);
    this.#undo.push(() => target.removeEventListener(type, listener));
  }

  createRenderRoot() {
    const root = super.createRenderRoot();
    returnFocusFromPopovers(/** @type {ShadowRoot} */ (root));
    return root;
  }

  connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#detach();
  }

  shouldUpdate() {
    if (!this.controller || !this.isConnected) return false;
    if (this.#attached !== this.controller) {
      this.#detach();
      this.#attached = this.controller;
      this.listen(this.controller, "change", () => this.changed());
      this.attach();
    }
    return true;
  }

  /** @param {import("lit").PropertyValues} changes */
  update(changes) {
    keepingFocus(this, () => super.update(changes));
  }

  #detach() {
    for (const undo of this.#undo.splice(0)) undo();
    this.#attached = undefined;
  }
}
