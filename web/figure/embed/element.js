// <kernelscope-figure>: a figure on anyone's page (docs/hosting.md).
import { html, LitElement, nothing } from "lit";
import { encodeLink, KernelscopeError, parseJson } from "../../../js/inspect/index.js";
import { base, define } from "../../ui/base.js";
import "../figure.js";
import { labAddress } from "../../shared/home.js";
import { hasSimd, NO_SIMD } from "../../shared/support.js";
import tokens from "../../ui/styles/tokens.css";
import styles from "./element.css";
import "./results.js";

/** @import { Figure } from "../figure.js" */

const NO_EXPERIMENT =
  'This figure has no experiment. Put one inside it, in <script type="application/json">, or set its experiment property.';

/**
 * A host cannot see that a field has the focus, and would take a letter or an arrow for one of its shortcuts.
 * @param {KeyboardEvent} event
 */
function keepKey(event) {
  const isForField = /** @type {Element} */ (event.composedPath()[0]).matches(
    "input, textarea, select, canvas",
  );
  const isForHost = event.ctrlKey || event.metaKey || event.altKey || ["Escape", "Tab"].includes(event.key);
  if (isForField && !isForHost) event.stopPropagation();
}

export class EmbeddedFigure extends LitElement {
  static properties = {
    experiment: { attribute: false },
    theme: {},
    lab: {},
    problem: { state: true },
    controller: { state: true },
  };
  static styles = [base, tokens, styles];

  /** @type {string | undefined} */
  #json;
  #children = new MutationObserver(() => this.#read());

  constructor() {
    super();
    /** @type {unknown} */
    this.experiment = undefined;
    /** @type {string | undefined} */
    this.theme = undefined;
    /** @type {string | undefined} */
    this.lab = undefined;
    /** @type {{ code: string, message: string } | undefined} */
    this.problem = undefined;
    /** @type {Figure["controller"]} */
    this.controller = undefined;
  }

  async connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
    // The parser may be in the middle of the child, and the host's listeners may be further down the page.
    await (document.readyState === "loading" &&
      new Promise((resume) => document.addEventListener("DOMContentLoaded", resume, { once: true })));
    if (!this.isConnected) return;
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
    this.#read();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#children.disconnect();
  }

  /** @param {{ code: string, message: string }} problem */
  fail({ code, message }) {
    this.problem = { code, message };
    this.#tell("error", this.problem);
  }

  /**
   * @param {string} name
   * @param {unknown} detail
   */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(`kernelscope-${name}`, { detail, bubbles: true, composed: true }));
  }

  #read() {
    const json = this.querySelector(':scope > script[type="application/json" i]')?.textContent ?? undefined;
    if (json === undefined && this.experiment === undefined && !this.problem) {
      this.fail({ code: "invalid-experiment", message: NO_EXPERIMENT });
    }
    if (json === undefined || json === this.#json) return;
    this.#json = json;
    try {
      this.experiment = parseJson(json);
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.experiment = undefined;
      this.fail(error);
    }
  }

  /** @param {CustomEvent} event */
  async #open(event) {
    event.stopPropagation();
    try {
      const address = new URL(this.lab ?? labAddress, document.baseURI);
      address.hash = await encodeLink(event.detail);
      window.open(address, "_blank", "noopener");
    } catch (error) {
      if (!(error instanceof KernelscopeError)) throw error;
      this.fail(error);
    }
  }

  /** @param {import("lit").PropertyValues} changes */
  willUpdate(changes) {
    if (!changes.has("experiment") || this.experiment === undefined) return;
    this.problem = undefined;
    if (!hasSimd()) this.fail({ code: "no-simd", message: NO_SIMD });
  }

  /** @param {import("lit").PropertyValues} changes */
  async updated(changes) {
    if (!changes.has("experiment")) return;
    const figure = /** @type {Figure | null} */ (this.renderRoot.querySelector("ks-figure"));
    await figure?.updateComplete;
    this.controller = figure?.controller;
    if (figure?.problem) this.#tell("error", { code: figure.problem.code, message: figure.problem.message });
  }

  /** A page that says nothing of its colours leaves the choice to the system. */
  get #scheme() {
    const { theme = "" } = this;
    if (["light", "dark", "page"].includes(theme)) return theme;
    return getComputedStyle(this).colorScheme === "normal" ? "system" : "page";
  }

  render() {
    const { experiment, problem, controller } = this;
    const figure = html`<ks-figure .experiment=${experiment} .hasLab=${this.lab !== ""} @kernelscope-open=${this.#open}></ks-figure>
      <ks-results .controller=${controller} .tell=${this.#tell.bind(this)}></ks-results>`;
    return html`<span class="probe" @transitionend=${() => this.requestUpdate()}></span>
      <div class="frame ${this.#scheme}" @keydown=${keepKey}>
        ${experiment !== undefined && problem?.code !== "no-simd" ? figure : nothing}
        ${problem ? html`<p class="warning" role="alert">${problem.message}</p>` : nothing}
      </div>`;
  }
}

define("kernelscope-figure", EmbeddedFigure);
