// A modal dialog that removes itself when it closes. One that opens takes the place of any other.
import { html, LitElement } from "lit";
import { base, define } from "./base.js";
import { download } from "./download.js";
import { iconButton } from "./icons.js";

/** @type {Dialog | undefined} */
let current;

export const closeDialog = () => current?.close();

export class Dialog extends LitElement {
  /** @type {import("lit").CSSResultGroup} */
  static styles = base;

  heading = "";
  /** @type {() => unknown} */
  content = () => undefined;

  /** @param {ParentNode} [parent] An element inside the page's tokens. */
  open(parent = document.body) {
    closeDialog();
    current = this;
    parent.append(this);
    return this;
  }

  close() {
    this.renderRoot.querySelector("dialog")?.close();
    this.remove();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    if (current === this) current = undefined;
  }

  firstUpdated() {
    if (!this.isConnected) return;
    this.renderRoot.querySelector("dialog")?.showModal();
    // The browser would choose Close, where a stray Enter throws the dialog away.
    if (!this.renderRoot.querySelector("[autofocus]")) this.renderRoot.querySelector("h2")?.focus();
  }

  render() {
    return html`
      <dialog aria-labelledby="heading" @close=${() => this.remove()}>
        <div class="stack">
          <div class="heading"><h2 id="heading" tabindex="-1">${this.heading}</h2>${iconButton("close", "Close", () => this.close())}</div>
          ${this.content()}
        </div>
      </dialog>`;
  }
}

define("ks-dialog", Dialog);

/**
 * @param {string} heading
 * @param {unknown} content
 * @param {ParentNode} [parent]
 */
export const showDialog = (heading, content, parent) =>
  Object.assign(/** @type {Dialog} */ (document.createElement("ks-dialog")), {
    heading,
    content: () => content,
  }).open(parent);

/** More than this would take seconds to lay out. Copy and Download give the whole. */
const LONGEST_SHOWN = 20_000;

/**
 * Text to take away, with its Copy button.
 * @param {string} text
 * @param {{ label: string, fileName?: string, shown?: string }} options `shown` is the text abridged.
 */
export function copyable(text, { label, fileName, shown = text }) {
  const copy = async (/** @type {Event} */ event) => {
    const status = /** @type {Element} */ (
      /** @type {Element} */ (event.currentTarget).parentElement?.firstElementChild
    );
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The browser would not copy it. Select the text and copy it yourself.";
    }
  };
  const isCut = fileName !== undefined && shown.length > LONGEST_SHOWN;
  return html`
    <pre tabindex="0" role="group" aria-label=${label}>${isCut ? `${shown.slice(0, LONGEST_SHOWN)}\n…` : shown}</pre>
    <div class="row actions">
      <span class="help" role="status"></span>
      ${fileName && html`<button @click=${() => download(fileName, text)}>Download</button>`}
      <button class="primary" @click=${copy}>Copy</button>
    </div>`;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {{ text: string, no: string, yes: string }} words What would be lost, and the two buttons.
 * @param {() => void} action
 */
export function askFirst(question, { text, no, yes }, action) {
  const agree = () => {
    dialog.close();
    action();
  };
  const dialog = showDialog(
    question,
    html`<p>${text}</p>
      <div class="row actions">
        <button @click=${() => dialog.close()}>${no}</button><button class="primary" @click=${agree}>${yes}</button>
      </div>`,
  );
}
